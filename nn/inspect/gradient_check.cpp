#include "nn/inspect/gradient_check.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace {

struct Slope {
    double value, rounding;
    double swing;  // how far back-propagation's own answer moves during the nudge

    bool is_near(double other) const {
        return std::abs(value - other) <= gradient_tolerance / 4 * std::abs(other) + rounding;
    }
};

// The same training step, as often as wanted. Winding the random numbers back gives the same mask.
struct RepeatedStep {
    Model& model;
    const Matrix inputs, targets;
    const Random random = model.random();
    const Trace first = run();
    bool of_shortcut = false;

    Trace run() const {
        model.random() = random;
        return model.trace(inputs, targets, 0);
    }

    // The loss; or the one whose gradient the report's shortcut is, in which the first step's
    // errors pull straight on the output sums.
    double loss(const Trace& trace) const {
        if (!of_shortcut) return trace.loss;
        const Stage& output_sums = trace.stages[trace.stages.size() - 2];
        return -sum(first.stages.back().errors * output_sums.outputs) / inputs.rows();
    }

    Slope downhill_slope(const Parameter& parameter, std::size_t r, std::size_t c,
                         double nudge) const {
        const Real original = parameter.values(r, c), low = original - nudge,
                   high = original + nudge;
        const double backprop = gradient_of(first, parameter)(r, c);
        double swing = 0;
        const auto loss_at = [&](Real weight) {
            parameter.values(r, c) = weight;
            const Trace trace = run();
            parameter.values(r, c) = original;
            swing = std::max(swing, std::abs(gradient_of(trace, parameter)(r, c) - backprop));
            return loss(trace);
        };
        const double below = loss_at(low), above = loss_at(high);
        const double rounding = 2 * std::numeric_limits<Real>::epsilon() * (1 + std::abs(below));
        return {(below - above) / (high - low), rounding / (high - low), swing};
    }
};

// A nudge that crosses a kink, where a ReLU switches or a pool changes its winner, measures a blend
// of two slopes. So a miss only counts if back-propagation's answer held steady during the nudge,
// and a smaller nudge measures the same. Nothing, if the kinks are too close to see between.
std::optional<Slope> trusted_slope(const RepeatedStep& step, const Parameter& parameter,
                                   std::size_t r, std::size_t c, double backprop) {
    Slope slope = step.downhill_slope(parameter, r, c, gradient_nudge);
    for (int shrink = 4; !slope.is_near(backprop); shrink *= 4) {
        if (shrink > 64) return std::nullopt;
        const Slope closer = step.downhill_slope(parameter, r, c, gradient_nudge / shrink);
        if (std::abs(slope.value - backprop) > 2 * slope.swing && closer.is_near(slope.value))
            break;
        if (40 * closer.rounding > std::abs(backprop)) return std::nullopt;
        slope = closer;
    }
    return slope;
}

// All the weights of a small matrix. Of a large one, the steepest and some picked at random.
std::vector<std::size_t> some_weights(const Matrix& gradient, Random& picker) {
    constexpr std::size_t most = 250;
    const std::size_t count = gradient.rows() * gradient.columns();
    std::vector<std::size_t> indices(std::min(count, most));
    for (std::size_t i = 0; i < indices.size(); ++i)
        indices[i] = count <= most ? i : picker.below(count);
    if (count > most) indices[0] = argmax(abs(reshape(gradient, 1, count)), 0);
    return indices;
}

GradientCheck check_one(const Parameter& parameter, const RepeatedStep& step, Random& picker) {
    const Matrix gradient = gradient_of(step.first, parameter);
    GradientCheck result{parameter.name};
    double backprop_squares = 0, measured_squares = 0, difference_squares = 0, products = 0;
    double rounding_squares = 0;
    for (const std::size_t index : some_weights(gradient, picker)) {
        const std::size_t r = index / gradient.columns(), c = index % gradient.columns();
        const double backprop = gradient(r, c);
        const std::optional<Slope> slope = trusted_slope(step, parameter, r, c, backprop);
        if (!slope) continue;

        const double measured = slope->value;
        ++result.weights_checked;
        backprop_squares += backprop * backprop;
        measured_squares += measured * measured;
        difference_squares += (backprop - measured) * (backprop - measured);
        rounding_squares += slope->rounding * slope->rounding;
        products += backprop * measured;
        if (std::abs(measured) > std::abs(result.example_measured)) {
            result.example_backprop = backprop;
            result.example_measured = measured;
        }
    }
    const double larger = std::sqrt(std::max(backprop_squares, measured_squares));
    const double difference = std::sqrt(difference_squares), rounding = std::sqrt(rounding_squares);
    const double lengths = std::sqrt(backprop_squares * measured_squares);
    if (larger > 0) result.relative_error = difference / larger;
    if (lengths > 0)
        result.angle =
            std::acos(std::clamp(products / lengths, -1.0, 1.0)) * 180 / std::numbers::pi;
    if (!(difference <= gradient_tolerance * larger + 4 * rounding) || std::isnan(sum(gradient))) {
        result.verdict = Verdict::wrong;
    } else if (larger > 40 * rounding) {
        result.verdict = Verdict::right;
    }
    return result;
}

}  // namespace

std::vector<GradientCheck> check_gradients(Model& model, const Digits& batch,
                                           const std::string& only) {
    Random picker = stream_for(Purpose::gradcheck, model.settings.seed);
    // On blank paper, a bias of 0 puts a ReLU exactly on its kink, where there is no one slope.
    for (const Parameter& parameter : model.parameters())
        if (sum(abs(parameter.values)) == 0)
            parameter.values =
                picker.normal(0, 0.1, parameter.values.rows(), parameter.values.columns());

    const RepeatedStep step{model, model.inputs_for(batch), model.targets_for(batch)};
    RepeatedStep shortcut = step;
    shortcut.of_shortcut = true;
    std::vector<GradientCheck> results;
    for (const Parameter& parameter : model.parameters()) {
        if (!only.empty() && parameter.name != only) continue;
        GradientCheck result = check_one(parameter, step, picker);
        if (result.verdict == Verdict::wrong && parameter.takes_shortcut &&
            check_one(parameter, shortcut, picker).verdict != Verdict::wrong)
            result.verdict = Verdict::shortcut;
        results.push_back(result);
    }
    return results;
}

std::vector<Point> gradient_sizes(Model& model, const Digits& digits) {
    const Trace trace = model.trace(model.inputs_for(digits), model.targets_for(digits), 0);
    std::vector<Point> sizes;
    for (const Parameter& parameter : model.parameters())
        if (parameter.window.size() > 0)
            sizes.push_back({sizes.size() + 1.0,
                             std::sqrt(mean(pow(Matrix(gradient_of(trace, parameter)), 2)))});
    return sizes;
}
