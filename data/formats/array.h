// What IDX and .npy files have in common: a header, then numbers of one type, side by side.
#pragma once

#include <string>
#include <vector>

#include "data/formats/stream.h"

using Shape = std::vector<std::uint64_t>;

std::string shape_text(const Shape& shape);  // as Python writes it: "(200, 784)", "(10,)" or "()"

struct ArrayHeader {
    Shape shape;
    char type = 'u';  // NumPy's letter: 'u'nsigned, 'i'nteger, 'f'loat, or 'U' or 'S' for text
    std::size_t width = 1;  // bytes in each value
    bool big_endian = false;
    bool column_major = false;  // the first index changes fastest, as in Fortran
};

double take_number(Stream& stream, const ArrayHeader& header);

// Call after the last value. Reaching the end is what gets a packed file's checksum checked.
void finish_array(Stream& stream);
