// The gradient of a matrix of weights, averaged over the digits of a batch.
#pragma once

#include "matrix/matrix.h"
#include "matrix/tuned/gradient_rows.h"

// It turns into a Matrix wherever one is wanted, and any Matrix can stand for one.
class Gradient {
public:
    // dot(left, right), where each column of `left` and row of `right` comes from one digit.
    // The product is as large as the weights and is read only once, so it is quicker to keep the
    // two factors, and to make each row just before it is used.
    Gradient(Matrix left, const Matrix& right);
    Gradient(Matrix gradient = Matrix()) : second(std::move(gradient)) {}
    static Gradient mean_of(Matrix total, std::size_t digits);

    operator Matrix() const;
    Real operator()(std::size_t r, std::size_t c) const;
    std::size_t rows() const { return is_product ? first.rows() : second.rows(); }
    std::size_t columns() const { return second.columns(); }
    const Matrix& left_factor() const { return first; }  // empty, unless it is a product

    Gradient reweighted(
        std::size_t digits) const;      // the same numbers, counting for this many digits
    void merge(const Gradient& other);  // becomes the mean over the digits of both
    Gradient in_rows() const;           // the same, made ready for by_rows()
    GradientRows by_rows() const;

private:
    Matrix total() const;

    Matrix first, second;
    bool is_product = false;
    std::size_t digit_count = 1;
};
