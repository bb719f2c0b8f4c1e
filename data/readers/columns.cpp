// Finds the labels and the ids among the columns of a table that are no pixels.
#include <algorithm>
#include <set>

#include "data/readers/names.h"
#include "data/readers/table.h"

namespace {

constexpr std::string_view label_headings = "label labels class target digit y";
constexpr std::string_view index_headings = "id imageid index idx row unnamed";
constexpr std::string_view file_headings = "name file filename path image key";

bool counts_up(const std::vector<double>& numbers) {
    const auto breaks = [](double a, double b) { return b != a + 1; };
    return std::adjacent_find(numbers.begin(), numbers.end(), breaks) == numbers.end();
}

template <class Value>
bool starts_without_repeats(const std::vector<Value>& values) {
    const std::size_t count = std::min<std::size_t>(values.size(), 100);
    return std::set(values.begin(), values.begin() + count).size() == count;
}

}  // namespace

std::string stem(std::string_view name) {
    std::string letters;
    for (const char c : name) {
        if (c >= 'A' && c <= 'Z') letters += static_cast<char>(c - 'A' + 'a');
        if ((c >= 'a' && c <= 'z') || (c & 0x80) != 0) letters += c;
    }
    return letters;
}

bool is_label(double value) {
    return value >= 0 && value < digit_classes && value == std::floor(value);
}

// Those named as labels, or else the only one that is no index. Ten of them are one-hot.
void DigitTable::keep_label_columns() {
    if (width == 1) return;
    const std::size_t count = lines.size();
    const auto is_named = [](const Column& c) { return is_among(label_headings, stem(c.heading)); };
    const bool has_named = std::any_of(kept.begin(), kept.end(), is_named);
    const bool label_follows = kept.size() == 2 || kept.size() == digit_classes + 1;
    const auto is_index = [&](const Column& c) {
        const bool may_lead = c.index == 0 && label_follows;
        if (candidates.empty()) return may_lead && starts_without_repeats(c.numbers);
        if (!c.pixel && (c.heading.empty() || is_among(index_headings, stem(c.heading))))
            return true;
        if (count > digit_classes) return c.fault.empty() && starts_without_repeats(c.numbers);
        return may_lead && c.pixel && counts_up(c.numbers) && (count > 1 || c.numbers[0] < 2);
    };
    std::erase_if(kept, [&](const Column& c) {
        return c.blanks == count || (has_named ? !is_named(c) : is_index(c));
    });
    const auto is_text = [&](const Column& c) { return c.words == count; };
    if (!std::all_of(kept.begin(), kept.end(), is_text)) std::erase_if(kept, is_text);

    if (kept.size() <= 1 || kept.size() == digit_classes || (has_named && candidates.empty()))
        return;
    const auto name = [](const Column& c) {
        return c.heading.empty() ? "column " + std::to_string(c.index + 1) : excerpt(c.heading);
    };
    stream.fail("it can be read in two ways: the label could be in " + name(kept[0]) + " or " +
                name(kept[1]) + ". Remove the other, or name the right one 'label' in a header.");
}

std::vector<std::uint8_t> DigitTable::labels() const {
    if (kept.empty()) return {};
    for (const Column& column : kept)
        if (!column.fault.empty()) stream.fail(column.fault);
    std::vector<double> found = kept[0].numbers;
    for (std::size_t d = 0; kept.size() > 1 && d < found.size(); ++d) {
        std::size_t hot = 0, cold = 0;
        for (std::size_t c = 0; c < kept.size(); ++c) {
            const double value = kept[c].numbers[d];
            cold += value >= 0 && value < 0.5;
            if (value > 0.5 && value <= 1) ++hot, found[d] = c;
        }
        if (hot == 1 && cold + 1 == kept.size()) continue;
        stream.fail(place(lines[d], kept[0].index) + ": its label is " +
                    std::to_string(kept.size()) +
                    " numbers, but not one-hot: a single 1 among 0s. Give each digit one label.");
    }
    const auto bad = std::find_if_not(found.begin(), found.end(), is_label);
    if (bad == found.end()) return {found.begin(), found.end()};
    const auto [least, most] = std::minmax_element(found.begin(), found.end());
    stream.fail(place(lines[bad - found.begin()], kept[0].index) + ": the label is " +
                number_text(*bad) + ". The labels run from " + number_text(*least) + " to " +
                number_text(*most) + ", but must be whole numbers from 0 to 9. " +
                (*least == 1 && *most == 10
                     ? "If 10 stands for zero, write it as 0; if not, subtract 1."
                     : "Correct them, or keep only ten classes."));
}

// The column named as an id, or else a first column that does more than count the rows.
void DigitTable::find_ids(Digits& digits) {
    const auto merit = [&](const Column& column) {
        const std::string name = stem(column.heading);
        const std::vector<double>& numbers = column.numbers;
        if (name == "id" || name == "imageid") return column.blanks < lines.size() ? 3 : 0;
        if (is_among(label_headings, name) || !starts_without_repeats(column.texts)) return 0;
        if (column.texts[0].empty() || numbers[0] > std::floor(numbers[0])) return 0;
        if (name.empty() || name == "unnamed") {
            if (numbers[0] <= 1 && counts_up(numbers)) return 0;
        } else if (is_among(index_headings, name) || is_among(file_headings, name)) {
            return 2;
        }
        const bool could_be_labels = std::all_of(numbers.begin(), numbers.end(), is_label);
        return !could_be_labels && (column.index == 0 || name.ends_with("id")) ? 1 : 0;
    };
    int to_beat = 0;
    for (const Column& column : kept) {
        if (merit(column) <= to_beat) continue;
        to_beat = merit(column);
        digits.id_heading = column.heading.empty() ? "id" : column.heading;
        digits.ids = column.texts;
    }
}
