#include "matrix/gradient.h"

#include "matrix/shape.h"
#include "matrix/weight_loop.h"

Gradient::Gradient(Matrix left, const Matrix& right)
    : first(std::move(left)), second(right), is_product(true), digit_count(right.rows()) {
    require_product(first.rows(), first.columns(), second.rows(), second.columns());
}

Gradient Gradient::mean_of(Matrix total, std::size_t digits) {
    Gradient gradient(std::move(total));
    gradient.digit_count = digits;
    return gradient;
}

Matrix Gradient::total() const {
    return is_product ? dot(first, second) : second;
}

Gradient::operator Matrix() const {
    return total() * (Real{1} / digit_count);
}

Real Gradient::operator()(std::size_t r, std::size_t c) const {
    Real element = is_product ? 0 : second(r, c);
    for (std::size_t d = 0; d < first.columns(); ++d) element += first(r, d) * second(d, c);
    return element * (Real{1} / digit_count);
}

Gradient Gradient::reweighted(std::size_t digits) const {
    return digits == digit_count ? *this : mean_of(Matrix(*this) * digits, digits);
}

void Gradient::merge(const Gradient& other) {
    if (is_product) *this = mean_of(total(), digit_count);
    second += other.total();
    digit_count += other.digit_count;
}

Gradient Gradient::in_rows() const {
    Gradient result = *this;
    result.second.storage = second.storage.in_rows();
    return result;
}

GradientRows Gradient::by_rows() const {
    return {factor_of(first.storage), runs_of(second.storage), second.storage.stride(),
            Real{1} / digit_count};
}

void weight_loop::require_shape(const Matrix& weights, const char* role, std::size_t rows,
                                std::size_t columns) {
    if (weights.rows() != rows || weights.columns() != columns)
        mismatch(weights.shape(), role, shape_text(rows, columns),
                 "the two must have the same shape");
}
