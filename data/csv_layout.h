// Works out which columns of a CSV hold the pixels, and which the label.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/formats/csv.h"

struct CsvLayout {
    std::vector<std::string> header;  // empty if there is none
    std::size_t columns = 0;
    std::size_t first_pixel = 0;
    std::optional<std::size_t> label;

    // 785 columns start at first_pixel, and only their values can tell which end is the label.
    bool label_at_either_end = false;
};

// Reads past any title and header, and leaves the first digit in `row`.
CsvLayout read_layout(CsvReader& reader, CsvRow& row);
