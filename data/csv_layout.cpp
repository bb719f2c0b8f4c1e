#include "data/csv_layout.h"

#include <algorithm>
#include <cmath>

#include "data/digits.h"

namespace {

constexpr std::string_view label_names[] = {"label", "labels", "class", "target", "digit", "y"};
constexpr std::string_view index_names[] = {"", "id", "imageid", "index", "idx", "row", "unnamed"};

// The letters of a name, in lower case: "pixel" for "Pixel_12", "label" for "# label".
std::string stem(std::string_view name) {
    std::string letters;
    for (const char c : name) {
        if (c >= 'A' && c <= 'Z') letters += static_cast<char>(c - 'A' + 'a');
        if ((c >= 'a' && c <= 'z') || (c & 0x80) != 0) letters += c;
    }
    return letters;
}

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::find(names.begin(), names.end(), stem(name)) != names.end();
}

// The numbers in a name, as one that sorts the same way: 12 for "pixel12", 3'014 for "3x14".
std::optional<std::uint64_t> rank(std::string_view name) {
    std::optional<std::uint64_t> result;
    for (std::size_t i = 0; i < name.size(); ++i) {
        std::uint64_t number = 0;
        if (!is_digit(name[i])) continue;
        for (; i < name.size() && is_digit(name[i]); ++i) number = number * 10 + (name[i] - '0');
        result = result.value_or(0) * 1000 + number;
    }
    return result;
}

enum class LineKind { title, header, digit };

// By majority, so that a first digit with a slip in it is reported and not passed over.
LineKind kind_of_line(CsvRow row) {
    std::size_t names = 0;
    std::size_t values = 0;
    for (const CsvField& field : row) {
        if (!field.text.empty()) ++(field.number <= 255 ? values : names);
    }
    if (names + values < image_pixels / 2) {
        const bool has_words = std::any_of(row.begin(), row.end(), [](const CsvField& field) {
            return !field.text.empty() && std::isnan(field.number);
        });
        return has_words ? LineKind::title : LineKind::digit;
    }
    return names > values ? LineKind::header : LineKind::digit;
}

struct Columns {
    std::size_t first, count;
};

// The run of numbered names like the middle one: pixel0 to pixel783, 1x1 to 28x28, or V1 to V785.
Columns numbered_columns(const std::vector<std::string>& header, const CsvReader& reader) {
    const std::size_t middle = header.size() / 2;
    const auto belongs = [&](std::size_t i) {
        return rank(header[i]) && stem(header[i]) == stem(header[middle]);
    };
    std::size_t first = middle;
    std::size_t end = middle;
    while (first > 0 && belongs(first - 1)) --first;
    while (end < header.size() && belongs(end)) ++end;

    // Joining two unnamed tables numbers the label 0 as well, so the ends may be out of step.
    for (std::size_t i = first + 2; i + 1 < end; ++i) {
        if (rank(header[i]) < rank(header[i - 1])) {
            reader.fail(": the header puts " + excerpt(header[i - 1]) + " before " +
                        excerpt(header[i]) + ". Put the pixel columns in order, row by row.");
        }
    }
    return {first, end - first};
}

// Of the columns beside the pixels: the one named as a label, or else the only one not an index.
std::optional<std::size_t> label_column(const std::vector<std::string>& header, Columns pixels,
                                        const CsvReader& reader) {
    std::vector<std::size_t> named;
    std::vector<std::size_t> unknown;
    for (std::size_t i = 0; i < header.size(); ++i) {
        const bool is_pixel = i >= pixels.first && i < pixels.first + pixels.count;
        if (is_pixel || is_among(index_names, header[i])) continue;
        (is_among(label_names, header[i]) ? named : unknown).push_back(i);
    }
    const auto& candidates = named.empty() ? unknown : named;
    if (candidates.size() > 1) {
        reader.fail(" can be read in two ways: the label could be under " +
                    excerpt(header[candidates[0]]) + " or " + excerpt(header[candidates[1]]) +
                    ". Name one column 'label', and the other 'id'.");
    }
    if (candidates.empty()) return {};
    return candidates[0];
}

}  // namespace

CsvLayout read_layout(CsvReader& reader, CsvRow& row) {
    CsvLayout layout;
    std::vector<std::string>& header = layout.header;
    for (row = reader.next_row(); !row.empty(); row = reader.next_row()) {
        const LineKind kind = kind_of_line(row);
        if (kind == LineKind::digit || (kind == LineKind::header && !header.empty())) break;
        if (kind == LineKind::title) continue;
        for (const CsvField& field : row) header.emplace_back(field.text);
    }
    if (row.empty()) return layout;
    reader.keep_separator();

    if (!header.empty() && header[0] == "#" && header.size() > row.size()) {
        header.erase(header.begin());  // numpy.savetxt's comment mark
    }
    if (header.size() + 1 == row.size()) header.insert(header.begin(), "");  // R's row names
    layout.columns = header.empty() ? row.size() : header.size();

    Columns unnamed{0, layout.columns};
    if (!header.empty()) {
        const Columns numbered = numbered_columns(header, reader);
        if (numbered.count == image_pixels) {
            layout.first_pixel = numbered.first;
            layout.label = label_column(header, numbered, reader);
            return layout;
        }
        if (numbered.count > 1) unnamed = numbered;
    }
    const bool label_named_too =
        unnamed.count < layout.columns && label_column(header, unnamed, reader);
    if (unnamed.count < image_pixels || unnamed.count > image_pixels + 2 || label_named_too) {
        reader.fail(" has " + std::to_string(unnamed.count) +
                    (header.empty() ? " values" : " pixel columns") +
                    ", but a digit is 784 pixels, with or without a label. Check that the file "
                    "is whole and has one 28 x 28 image on each line.");
    }
    const bool has_index = unnamed.count == image_pixels + 2;
    layout.first_pixel = unnamed.first + (has_index ? 1 : 0);
    layout.label_at_either_end = unnamed.count > image_pixels;
    return layout;
}
