#include "nn/inspect/history.h"

#include <algorithm>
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
      planned_steps(BatchLoader(training_digits, model.settings).total_steps()) {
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

void Recorder::after_step(double loss, std::size_t digits) {
    constexpr std::size_t loss_points = 30;  // few enough that each is a steady mean
    ++curves.steps;
    curves.digits_seen += digits;
    curves.largest_batch = std::max(curves.largest_batch, digits);
    curves.epochs = std::max(curves.epochs, (curves.digits_seen - 1) / curves.digits_per_epoch + 1);
    curves.seconds_training = seconds() - curves.seconds_measuring;

    recent += (loss - recent) * std::min(1.0, digits / std::min<double>(curves.digits_seen, 1000));
    if (!std::isfinite(loss)) require_stable(model, loss, curves.steps);
    for (MeanLoss* mean : {&since_point, &since_checkpoint}) {
        mean->total += loss * digits;
        mean->digits += digits;
    }

    const std::size_t before = position;
    position += std::max<std::size_t>(1, digits / model.settings.batch);
    // True on `points` evenly spaced steps, the last planned step among them.
    const auto is_due = [&](std::size_t points) {
        return position * points / planned_steps > before * points / planned_steps;
    };
    if (is_due(loss_points)) add_loss_point();
    if (is_due(checkpoints)) measure();
}

void Recorder::finish() {
    if (since_point.digits > 0) add_loss_point();
    if (since_checkpoint.digits > 0) measure();
}

double Recorder::fraction_done() const {
    return ((position - 1) % planned_steps + 1.0) / planned_steps;
}

double Recorder::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Recorder::add_loss_point() {
    curves.loss.push_back({1.0 * curves.digits_seen, since_point.take()});
}

void Recorder::measure() {
    const double began = seconds(), x = curves.digits_seen;
    require_stable(model, since_checkpoint.take(), curves.steps);
    latest = test(model, test_set);
    curves.test_accuracy.push_back({x, latest.accuracy});
    if (training_sample.size() > 0)
        curves.training_accuracy.push_back({x, test(model, training_sample).accuracy});
    curves.seconds_measuring += seconds() - began;
}
