// The checks that two shapes fit, and the message when they do not.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

struct Extent {
    std::size_t rows, columns;
};

inline std::string to_string(Extent shape) {
    return std::to_string(shape.rows) + " x " + std::to_string(shape.columns);
}

[[noreturn]] inline void mismatch(Extent left, const char* operation, Extent right,
                                  const char* rule) {
    throw std::invalid_argument("shape mismatch in (" + to_string(left) + ") " + operation + " (" +
                                to_string(right) + "): " + rule);
}

inline void require_same(Extent left, const char* operation, Extent right) {
    if (left.rows != right.rows || left.columns != right.columns)
        mismatch(left, operation, right, "the two must have the same shape");
}

inline void require_product(Extent left, Extent right) {
    if (left.columns != right.rows)
        mismatch(left, "dot", right, "the left needs as many columns as the right has rows");
}
