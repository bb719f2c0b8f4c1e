#include "data/readers/columns.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>

#include "data/readers/names.h"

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

std::string number_text(double value) {
    char text[32];
    std::snprintf(text, sizeof text, "%.8g", value);
    return text;
}

// Those named as labels, or else the only one that is no index. Ten of them are one-hot.
Columns label_columns(Columns columns, bool has_pixels, const Stream& file) {
    if (columns.empty() || (columns.size() == 1 && !has_pixels)) return columns;
    const std::size_t count = columns[0].numbers.size();
    const auto is_named = [](const Column& c) { return is_among(label_headings, stem(c.heading)); };
    const bool has_named = std::any_of(columns.begin(), columns.end(), is_named);
    const bool label_follows = columns.size() == 2 || columns.size() == digit_classes + 1;
    const auto is_index = [&](const Column& c) {
        const bool may_lead = c.index == 0 && label_follows;
        if (!has_pixels) return may_lead && starts_without_repeats(c.numbers);
        if (!c.pixel && (c.heading.empty() || is_among(index_headings, stem(c.heading))))
            return true;
        if (count > digit_classes) return c.fault.empty() && starts_without_repeats(c.numbers);
        return may_lead && c.pixel && counts_up(c.numbers) && (count > 1 || c.numbers[0] < 2);
    };
    std::erase_if(columns, [&](const Column& c) {
        return c.blanks == count || (has_named ? !is_named(c) : is_index(c));
    });
    const auto is_text = [&](const Column& c) { return c.words == count; };
    if (!std::all_of(columns.begin(), columns.end(), is_text)) std::erase_if(columns, is_text);

    if (columns.size() <= 1 || columns.size() == digit_classes || (has_named && !has_pixels))
        return columns;
    const auto name = [](const Column& c) {
        return c.heading.empty() ? "column " + std::to_string(c.index + 1) : excerpt(c.heading);
    };
    file.fail("it can be read in two ways: the label could be in " + name(columns[0]) + " or " +
              name(columns[1]) + ". Remove the other, or name the right one 'label' in a header.");
}

std::vector<std::uint8_t> to_labels(const Columns& columns, const Stream& file,
                                    const CellName& cell) {
    if (columns.empty()) return {};
    for (const Column& column : columns)
        if (!column.fault.empty()) file.fail(column.fault);
    std::vector<double> found = columns[0].numbers;
    for (std::size_t d = 0; columns.size() > 1 && d < found.size(); ++d) {
        std::size_t hot = 0, cold = 0;
        for (std::size_t c = 0; c < columns.size(); ++c) {
            const double value = columns[c].numbers[d];
            cold += value >= 0 && value < 0.5;
            if (value <= 0.5 || value > 1) continue;
            ++hot;
            found[d] = c;
        }
        if (hot == 1 && cold + 1 == columns.size()) continue;
        file.fail(cell(d, columns[0].index) + ": its label is " + std::to_string(columns.size()) +
                  " numbers, but not one-hot: a single 1 among 0s. Give each digit one label.");
    }
    const auto bad = std::find_if_not(found.begin(), found.end(), is_label);
    if (bad == found.end()) return {found.begin(), found.end()};
    const auto [least, most] = std::minmax_element(found.begin(), found.end());
    file.fail(cell(bad - found.begin(), columns[0].index) + ": the label is " + number_text(*bad) +
              ". The labels run from " + number_text(*least) + " to " + number_text(*most) +
              ", but must be whole numbers from 0 to 9. " +
              (*least == 1 && *most == 10
                   ? "If 10 stands for zero, write it as 0; if not, subtract 1."
                   : "Correct them, or keep only ten classes."));
}

// The column named as an id, or else a first column that does more than count the rows.
void find_ids(const Columns& columns, Digits& digits) {
    const auto merit = [&](const Column& column) {
        const std::string name = stem(column.heading);
        const std::vector<double>& numbers = column.numbers;
        if (name == "id" || name == "imageid") return column.blanks < numbers.size() ? 3 : 0;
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
    for (const Column& column : columns) {
        if (merit(column) <= to_beat) continue;
        to_beat = merit(column);
        digits.id_heading = column.heading.empty() ? "id" : column.heading;
        digits.ids = column.texts;
    }
}
