#include "data/csv_digits.h"

#include <algorithm>
#include <array>

#include "data/csv_layout.h"
#include "data/pile.h"
#include "data/values.h"

namespace {

// The two outer values of a line, one of which is the label and the other a corner pixel. Which is
// which may not show until the last line: a sorted file begins with thousands of zeros.
struct Ends {
    double first, last;
    std::size_t line;
};

std::string place(std::size_t line, std::size_t column) {
    return "line " + std::to_string(line) + ", column " + std::to_string(column + 1);
}

std::string shown(const CsvField& field) {
    return field.text.empty() ? "missing" : excerpt(field.text);
}

// More than ten lines that count up are an index, and cannot be labels.
bool first_is_index(const std::vector<Ends>& ends) {
    for (std::size_t i = 1; i < ends.size(); ++i) {
        if (ends[i].first != ends[i - 1].first + 1) return false;
    }
    return ends.size() > digit_classes;
}

// Nine labels in ten are from 1 to 9, and hardly any corner pixels are.
bool first_is_label(const std::vector<Ends>& ends, const Stream& stream) {
    const auto votes = [](double value) { return value == 0 ? 0 : is_label(value) ? 100 : 1; };
    std::size_t first = 0;
    std::size_t last = 0;
    for (const Ends& line : ends) {
        first += votes(line.first);
        last += votes(line.last);
    }
    if (std::max(first, last) <= 4 * std::min(first, last)) {
        stream.fail(
            "it can be read in two ways: the label could be the first value on each line "
            "or the last. Add a header line that names the columns, one of them 'label'.");
    }
    return first > last;
}

class DigitTable {
public:
    DigitTable(const Stream& file, CsvLayout columns) : stream(file), layout(std::move(columns)) {}

    // Joining files repeats the header.
    bool is_header(CsvRow row) const {
        return row.size() >= image_pixels && row.size() <= layout.header.size() &&
               std::equal(row.begin() + 1, row.end(), layout.header.end() - (row.size() - 1),
                          [](const CsvField& a, const std::string& b) { return a.text == b; });
    }

    void add(CsvRow row, std::size_t line) {
        require_within_limit(stream, pixels.size() / image_pixels + 1);
        if (row.size() != layout.columns) fail_wrong_length(row, line);
        std::size_t column = layout.first_pixel;
        std::array<std::uint8_t, image_pixels> image{};
        std::span<std::uint8_t> known = image;
        if (layout.label_at_either_end) {
            ends.push_back(
                {end_value(row, line, column), end_value(row, line, column + image_pixels), line});
            image[0] = *scale.to_byte(0);  // holds the place of the corner pixel
            known = known.subspan(1);
            ++column;
        }
        for (std::uint8_t& pixel : known) {
            const auto byte = scale.to_byte(row[column].number);
            if (!byte) fail_bad_pixel(stream, place(line, column), shown(row[column]));
            pixel = *byte;
            ++column;
        }
        pixels.append(image);
        if (layout.label) {
            const CsvField& label = row[*layout.label];
            if (!is_label(label.number))
                fail_bad_label(stream, place(line, *layout.label), shown(label));
            labels.push_back(static_cast<std::uint8_t>(label.number));
        }
    }

    Digits finish() && {
        std::vector<std::uint8_t> images = std::move(pixels).join();
        if (layout.label_at_either_end) {
            settle_ends(images);
        } else {
            scale.correct_early_pixels(images);
        }
        return {std::move(images), std::move(labels), stream.name()};
    }

private:
    [[noreturn]] void fail_wrong_length(CsvRow row, std::size_t line) const {
        stream.fail("line " + std::to_string(line) + " is too " +
                    (row.size() < layout.columns ? "short" : "long") + ": it has " +
                    std::to_string(row.size()) + " values where the lines before it have " +
                    std::to_string(layout.columns) +
                    ". Correct or remove it, or download the file again if it was cut short.");
    }

    double end_value(CsvRow row, std::size_t line, std::size_t column) const {
        if (!std::isnan(row[column].number)) return row[column].number;
        stream.fail(place(line, column) + ": expected a label or a pixel, but it is " +
                    shown(row[column]) + ". Correct or remove that line.");
    }

    void settle_ends(std::span<std::uint8_t> images) {
        const bool unlabelled = layout.first_pixel == 0 && first_is_index(ends);
        const bool corner_is_last = unlabelled || first_is_label(ends, stream);
        const std::size_t label_column = layout.first_pixel + (corner_is_last ? 0 : image_pixels);
        const std::size_t corner_column = layout.first_pixel + (corner_is_last ? image_pixels : 0);
        for (Ends& line : ends) {
            if (!corner_is_last) std::swap(line.first, line.last);
            const auto [label, corner, number] = line;
            if (!scale.to_byte(corner))
                fail_bad_pixel(stream, place(number, corner_column), number_text(corner));
            if (unlabelled) continue;
            if (!is_label(label))
                fail_bad_label(stream, place(number, label_column), number_text(label));
            labels.push_back(static_cast<std::uint8_t>(label));
        }
        scale.correct_early_pixels(images);
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const auto image = images.subspan(i * image_pixels, image_pixels);
            image[0] = *scale.to_byte(ends[i].last);
            if (corner_is_last) std::rotate(image.begin(), image.begin() + 1, image.end());
        }
    }

    const Stream& stream;
    CsvLayout layout;
    PixelScale scale;
    Pile pixels;
    std::vector<std::uint8_t> labels;
    std::vector<Ends> ends;
};

}  // namespace

Digits read_csv_digits(Stream& stream) {
    CsvReader reader(stream);
    CsvRow row;
    DigitTable table(stream, read_layout(reader, row));
    if (row.empty()) {
        stream.fail(
            "it is text, but no line of it is a digit: 784 pixels, with or without a label. "
            "Check that it is the right file.");
    }
    for (; !row.empty(); row = reader.next_row()) {
        const bool is_comment = row[0].text.starts_with('#') && row.size() < image_pixels;
        if (!is_comment && !table.is_header(row)) table.add(row, reader.line_number());
    }
    return std::move(table).finish();
}
