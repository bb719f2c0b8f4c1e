// The loop that brings each weight, with its gradient, to an optimizer's rule. The function at the
// end is all that an optimizer needs; the rest shares out the rows and lets the rule vectorise.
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

// Whether the rule leaves a weight and its memory alone when g is 0, as AdaGrad's does and Adam's
// does not. It is tried and not declared, so that it stays true when the rule is edited.
template <class... Number, class Rule>
bool idle_at_zero(const Rule& rule) {
    const auto leaves = [&](Real weight, [[maybe_unused]] Real memory, Number... remembered) {
        Real w = weight;
        rule(w, Real{0}, remembered...);
        return w == weight && ((remembered == memory) && ...);
    };
    for (const Real value : {1e-9, -0.3, 0.7, -1e6, 1e6})
        if (!leaves(value, std::abs(value), Number{std::abs(value)}...)) return false;
    return true;
}

template <class Rule, class... Number>
void share_update(const Gradient& ready, Rule rule, Real* weights, Number*... memory) {
    const GradientRows gradient = ready.by_rows();
    const std::size_t stride = gradient.stride;
    const bool skip_zero_rows = idle_at_zero<Number...>(rule);  // those of dropped units
    const auto visit = [=](std::size_t r, Real scale, const Real* values) {
        if (skip_zero_rows && scale == 0) return;
        update_row(rule, stride, scale, values, weights + r * stride, memory + r * stride...);
    };
    share_rows(ready.rows(), stride * (2 + gradient.left.columns.count / 8),
               [=](std::size_t first, std::size_t last) { gradient.for_each(first, last, visit); });
}

void require_shape(const Matrix& weights, const char* role, std::size_t rows, std::size_t columns);

}  // namespace weight_loop

// Calls rule(w, g, ...) for each weight w, with its gradient g and its element of each matrix that
// the optimizer remembers. The rule should capture by value, so that it can be vectorised, and
// change nothing but its arguments: several threads run it at once.
template <class Rule, class... Memory>
void for_each_weight(const Rule& rule, Matrix& weights, const Gradient& gradient,
                     Memory&... memory) {
    using weight_loop::require_shape;
    require_shape(weights, "updated by", gradient.rows(), gradient.columns());
    (require_shape(weights, "updated with", memory.rows(), memory.columns()), ...);
    weight_loop::share_update(gradient.in_rows(), rule, weights.storage.write(),
                              memory.storage.write()...);
}
