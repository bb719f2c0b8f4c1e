// The checks that two shapes fit, and the message when they do not.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

struct Shape {
    std::size_t rows, columns;
};

inline std::string to_string(Shape shape) {
    return std::to_string(shape.rows) + " x " + std::to_string(shape.columns);
}

[[noreturn]] inline void mismatch(Shape left, const char* operation, Shape right,
                                  const char* rule) {
    throw std::invalid_argument("shape mismatch in (" + to_string(left) + ") " + operation + " (" +
                                to_string(right) + "): " + rule);
}

inline void require_same(Shape left, const char* operation, Shape right) {
    if (left.rows != right.rows || left.columns != right.columns)
        mismatch(left, operation, right, "the two must have the same shape");
}

inline void require_product(Shape left, Shape right) {
    if (left.columns != right.rows)
        mismatch(left, "dot", right, "the left needs as many columns as the right has rows");
}
