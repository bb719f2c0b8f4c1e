// A table with one digit to a row, from a CSV or an array: 784 pixels, a label, or both, and
// perhaps an id and other columns.
#pragma once

#include <functional>
#include <optional>

#include "data/formats/csv.h"
#include "data/readers/pixels.h"
#include "data/readers/readers.h"

using Headings = std::vector<std::string>;  // a heading for each column, empty where there is none
using Indexes = std::vector<std::size_t>;
using PlaceName = std::function<std::string(std::size_t line, std::size_t column)>;  // for messages

class DigitTable {
public:
    // There are more than 784 `pixel_columns` when only the values can tell which of them, at the
    // ends, are no pixels. There are none in a file of labels.
    DigitTable(const Stream& file, const Headings& header, Indexes pixel_columns, Wanted what,
               PlaceName name);
    void add(CsvRow row, std::size_t line);
    Digits finish() &&;

private:
    // Any column that is not surely a pixel is kept whole. What it is may not show for a long time:
    // a sorted file opens with 6,000 zeros.
    struct Column {
        std::size_t index;
        std::string heading;
        std::optional<std::size_t> pixel;  // its place among the candidates
        std::vector<double> numbers{};
        std::vector<std::string> texts{};  // only if ids are wanted
        std::string fault{};               // the first cell that is no number, as a message
        std::size_t blanks = 0, words = 0, votes_against_pixel = 0;
    };

    std::size_t first_pixel(std::vector<std::string>& notes) const;
    void complete_pictures(std::size_t first);

    // These are in columns.cpp.
    void keep_label_columns();
    std::vector<std::uint8_t> labels() const;
    void find_ids(Digits& digits);

    const Stream& stream;
    const Indexes candidates;
    const Wanted wanted;
    const PlaceName place;
    const std::size_t width, unsure;  // columns in all, and candidates at each end
    std::size_t least_width;          // empty cells at the end of a line do not arrive
    std::vector<Column> kept;
    std::vector<std::uint32_t> lines;
    Pixels pixels;
};

Indexes all_columns(std::size_t width);
bool is_digit_width(std::size_t width);   // of pixels, with or without an index and a label
std::string stem(std::string_view name);  // its letters, in lower case: "pixel" for "Pixel_12"
bool is_label(double value);
std::string number_text(double value);
void require_within_limit(const Stream& file, std::uint64_t digit_count);
