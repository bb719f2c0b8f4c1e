#include "nn/inspect/history.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "nn/inspect/evaluation.h"

// Weights may drift far in a long run that is doing well, and a run may start slowly. It has
// diverged when both hold: huge weights, and a loss that is no better than guessing.
void require_stable(Model& model, double loss, std::size_t step) {
    constexpr Real huge = 1000;  // a short, healthy run stays below about 20
    bool stable = std::isfinite(loss);
    for (const Parameter& parameter : model.parameters()) {
        const Matrix& weights = parameter.values;
        stable = stable && std::isfinite(sum(sum(weights, 0))) &&
                 (loss < model.loss_of_guessing() || sum(maximum(abs(weights) - huge, 0)) == 0);
    }
    if (stable) return;
    throw Diverged(
        "training diverged by step " + std::to_string(step) +
        ": the weights grew out of bounds. The likely cause is " +
        (learning_rate(model.settings) * model.settings.weight_decay > 1
             ? "a weight decay that overshoots zero; lower --weight-decay or --learning-rate"
             : "a learning rate that is too large; try a tenth of this --learning-rate"));
}

Recorder::Recorder(Model& watched, const Digits& training_digits, const Digits& test_digits,
                   Scoring scoring)
    : model(watched),
      test_set(test_digits),
      steps(BatchLoader(training_digits, model.settings).total_steps()) {
    const std::size_t epochs = model.settings.epochs, batch = model.settings.batch;
    if (scoring == Scoring::both_sets || (scoring == Scoring::usual && epochs > 1))
        training_sample = even_sample(training_digits, 2000);
    curves = {{}, {}, {}, epochs, training_digits.size(), training_sample.size()};

    // Scoring should take at most a sixth as long as training. Training on a digit costs some
    // twenty times as much as scoring it, or in large batches hardly more.
    const double training = (1 + 19.0 / batch) * training_digits.size() * epochs;
    const double fewest = batch > 1 ? std::clamp<double>(epochs, 2, 4) : 5;
    const double most = epochs > 1 ? 20 : 10;
    checkpoints =
        std::clamp(training / (test_set.size() + training_sample.size()) / 6, fewest, most);
    if (checkpoints > epochs)
        checkpoints -= checkpoints % epochs;  // so that every epoch ends on one
    if (scoring == Scoring::at_the_end) checkpoints = 1;
}

// True on `points` evenly spaced steps, the last step among them.
bool Recorder::due(std::size_t points) const {
    return steps_done * points / steps > (steps_done - 1) * points / steps;
}

void Recorder::after_step(double loss, std::size_t digits) {
    constexpr std::size_t loss_points = 30;  // few enough that each is a steady mean
    ++steps_done;
    digits_seen += digits;
    recent += (loss - recent) * std::min(1.0, digits / std::min(digits_seen, 1000.0));
    if (!std::isfinite(loss)) require_stable(model, loss, steps_done);
    for (MeanLoss* mean : {&since_point, &since_checkpoint}) {
        mean->total += loss * digits;
        mean->digits += digits;
    }
    if (due(loss_points)) curves.loss.push_back({digits_seen, since_point.take()});
    if (due(checkpoints)) measure();
}

void Recorder::measure() {
    const auto start = std::chrono::steady_clock::now();
    require_stable(model, since_checkpoint.take(), steps_done);
    latest = test(model, test_set);
    curves.test_accuracy.push_back({digits_seen, latest.accuracy});
    if (training_sample.size() > 0)
        curves.training_accuracy.push_back({digits_seen, test(model, training_sample).accuracy});
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
