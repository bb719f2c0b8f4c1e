// A gradient, and the loop that brings each of its elements to an optimizer.
#pragma once

#include <algorithm>
#include <cmath>

#include "matrix/matrix.h"
#include "matrix/product.h"
#include "matrix/shape.h"
#include "matrix/threads.h"

// The two factors of a gradient, as plain pointers that a thread can take with it.
struct GradientFactors {
    Factor left;
    const Real* right;  // one row for each digit
    std::size_t columns, stride;

    // Calls visit(r, scale, values) on rows first..last. Element (r, c) is scale * values[c].
    template <class Visit>
    void for_each_row(std::size_t first, std::size_t last, const Visit& visit) const {
        const std::size_t digits = left.columns;
        if (digits == 1) {
            for (std::size_t r = first; r < last; ++r) visit(r, left(r, 0), right);
            return;
        }
        constexpr std::size_t block_rows = 64;
        Storage block(block_rows * stride);
        for (std::size_t top = first; top < last; top += block_rows) {
            const std::size_t bottom = std::min(top + block_rows, last);
            multiply(left.some_rows(top, bottom), right, stride, block.begin());
            for (std::size_t r = top; r < bottom; ++r)
                visit(r, Real{1} / digits, block.begin() + (r - top) * stride);
        }
    }
};

// dot(left, right), averaged over the digits of the batch, and not yet worked out. The whole
// product is as large as the weights and is read only once, so it is quicker to keep the two
// factors and make each row just before it is used. What is passed by reference must outlive it.
class Gradient {
public:
    Gradient(Matrix errors, Transposed inputs);         // one digit to a column, as in the report
    Gradient(Transposed inputs, const Matrix& errors);  // one digit to a row
    Gradient(Transposed inputs, Matrix&& errors) = delete;
    Gradient(const Gradient&) = delete;

    const GradientFactors& factors() const { return both; }
    Matrix to_matrix() const;

private:
    Matrix own_left, own_right;
    GradientFactors both;
};

namespace weight_loop {

// An average that keeps decaying ends up among the denormal numbers, on which some processors are
// a hundred times slower. Long before that it is too small to move a weight, and counts as zero.
inline Real unless_vanishing(Real value) {
    constexpr Real vanishing = sizeof(Real) == sizeof(float) ? 1e-30 : 1e-200;
    return std::abs(value) < vanishing ? 0 : value;
}

template <class Rule, class... Number>
void update_row(Rule rule, std::size_t count, Real scale, const Real* gradient, Real* weights,
                Number*... memory) {
    for (std::size_t c = 0; c < count; ++c) {
        const auto update = [&](Number... remembered) {
            rule(weights[c], scale * gradient[c], remembered...);
            ((memory[c] = unless_vanishing(remembered)), ...);
        };
        update(memory[c]...);
    }
}

template <bool skip_zero_rows, class Rule, class... Memory>
void update_rows(Matrix& weights, const Gradient& gradient, Rule rule, Memory&... memory) {
    const GradientFactors factors = gradient.factors();
    const Extent shape{weights.rows(), weights.columns()};
    require_same(shape, "updated by", {factors.left.rows, factors.columns});
    (require_same(shape, "updated with", {memory.rows(), memory.columns()}), ...);

    const std::size_t stride = weights.stride();
    const auto share = [=](auto*... matrices) {
        share_rows(shape.rows, stride * (2 + factors.left.columns / 8),
                   [=](std::size_t first, std::size_t last) {
                       factors.for_each_row(first, last,
                                            [&](std::size_t r, Real scale, const Real* values) {
                                                if (skip_zero_rows && scale == 0) return;
                                                update_row(rule, factors.stride, scale, values,
                                                           matrices + r * stride...);
                                            });
                   });
    };
    share(weights.row(0), memory.row(0)...);
}

}  // namespace weight_loop

// Calls rule(w, g, ...) for each weight w, with its gradient g and its element of each matrix that
// the optimizer remembers. The rule should capture by value, so that it can be vectorised.
template <class Rule>
void for_each_weight(Matrix& weights, const Gradient& gradient, Rule rule) {
    weight_loop::update_rows<false>(weights, gradient, rule);
}
template <class Rule>
void for_each_weight(Matrix& weights, const Gradient& gradient, Matrix& memory, Rule rule) {
    weight_loop::update_rows<false>(weights, gradient, rule, memory);
}
template <class Rule>
void for_each_weight(Matrix& weights, const Gradient& gradient, Matrix& first_memory,
                     Matrix& second_memory, Rule rule) {
    weight_loop::update_rows<false>(weights, gradient, rule, first_memory, second_memory);
}

// The same, for a rule that changes nothing when g is 0. It passes over the rows of dropped units.
template <class Rule>
void for_each_moving_weight(Matrix& weights, const Gradient& gradient, Matrix& memory, Rule rule) {
    weight_loop::update_rows<true>(weights, gradient, rule, memory);
}
