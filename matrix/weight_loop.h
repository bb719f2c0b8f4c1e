// The loop that brings each weight, with its gradient, to an optimizer's rule. The functions at
// the end are all that an optimizer needs; the rest shares out the rows and lets the rule
// vectorise.
#pragma once

#include <cmath>

#include "matrix/gradient.h"
#include "matrix/tuned/roots.h"

namespace weight_loop {

// An average that keeps decaying ends up among the denormal numbers, on which some processors are
// a hundred times slower. Long before that it is too small to move a weight, and counts as zero.
inline Real unless_vanishing(Real value) {
    constexpr Real vanishing = single_precision ? 1e-30 : 1e-200;
    return std::abs(value) < vanishing ? 0 : value;
}

template <class Rule, class... Number>
void update_row(Rule rule, std::size_t count, Real scale, const Real* gradient, Real* weights,
                Number*... memory) {
    // A rule that remembers more than one number has enough to multiply as it is.
    for_each_sharing_roots<sizeof...(Number) == 1>(count, [&](std::size_t c) {
        const auto update = [&](Number... remembered) {
            rule(weights[c], scale * gradient[c], remembered...);
            ((memory[c] = unless_vanishing(remembered)), ...);
        };
        update(memory[c]...);
    });
}

// `matrices` point to the weights and to each memory.
template <bool skip_zero_rows, class Rule, class... Number>
void share_update(const Gradient& ready, Rule rule, Number*... matrices) {
    const GradientRows gradient = ready.by_rows();
    const std::size_t stride = gradient.stride;
    const auto visit = [=](std::size_t r, Real scale, const Real* values) {
        if (skip_zero_rows && scale == 0) return;
        update_row(rule, stride, scale, values, matrices + r * stride...);
    };
    share_rows(ready.rows(), stride * (2 + gradient.left.columns.count / 8),
               [=](std::size_t first, std::size_t last) { gradient.for_each(first, last, visit); });
}

void require_shape(const Matrix& weights, const char* role, std::size_t rows, std::size_t columns);

template <bool skip_zero_rows, class Rule, class... Memory>
void update_rows(Matrix& weights, const Gradient& gradient, Rule rule, Memory&... memory) {
    require_shape(weights, "updated by", gradient.rows(), gradient.columns());
    (require_shape(weights, "updated with", memory.rows(), memory.columns()), ...);
    share_update<skip_zero_rows>(gradient.in_rows(), rule, weights.storage.write(),
                                 memory.storage.write()...);
}

}  // namespace weight_loop

// Calls rule(w, g, ...) for each weight w, with its gradient g and its element of each matrix that
// the optimizer remembers. The rule should capture by value, so that it can be vectorised, and
// change nothing but its arguments: several threads run it at once.
template <class Rule, class... Memory>
void for_each_weight(const Rule& rule, Matrix& weights, const Gradient& gradient,
                     Memory&... memory) {
    weight_loop::update_rows<false>(weights, gradient, rule, memory...);
}

// The same, for a rule that changes nothing when g is 0. It passes over the rows of dropped units.
template <class Rule, class... Memory>
void for_each_moving_weight(const Rule& rule, Matrix& weights, const Gradient& gradient,
                            Memory&... memory) {
    weight_loop::update_rows<true>(weights, gradient, rule, memory...);
}
