// Watches a run: records its learning curves, and stops it if it diverges. It only queries the
// network, which draws no random numbers, so the run turns out as it would unwatched.
#pragma once

#include <chrono>
#include <stdexcept>
#include <vector>

#include "nn/inspect/point.h"
#include "nn/run/model.h"

// In each curve, x is the number of digits trained on so far.
struct History {
    std::vector<Point> loss;  // the mean since the point before
    std::vector<Point> test_accuracy;
    std::vector<Point> training_accuracy;  // on an even sample, if the set is large
    std::size_t epochs = 1, digits_per_epoch = 0, training_digits_scored = 0;
    std::size_t steps = 0, digits_seen = 0, largest_batch = 0;
    double seconds_training = 0, seconds_measuring = 0;
};

enum class Scoring {
    usual,      // along the way; the training digits too, if the run sees them more than once
    both_sets,  // the training digits in any case
    at_the_end,
};

// It spaces its points for the run that the model's settings describe. A loop that the reader has
// edited may take larger steps, stop early or go on for longer: the spacing then stays the same.
class Recorder {
public:
    Recorder(Model& watched, const Digits& training_digits, const Digits& test_digits,
             Scoring scoring = Scoring::usual);

    void after_step(double loss, std::size_t digits);
    void finish();  // gives each curve its last point, if the last step did not

    const History& history() const { return curves; }
    const Scorecard& scorecard() const { return latest; }  // of the latest test
    double recent_loss() const { return recent; }
    double fraction_done() const;  // of the planned run. Past its end, it starts again from 0

private:
    struct MeanLoss {
        double total = 0, digits = 0;
        double take() { return std::exchange(total, 0) / std::exchange(digits, 0); }
    };
    double seconds() const;
    void add_loss_point();
    void measure();

    Model& model;
    const Digits& test_set;
    Digits training_sample;
    std::size_t planned_steps, checkpoints;
    std::size_t position = 0;  // in steps of the planned size
    double recent = 0;
    const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    MeanLoss since_point, since_checkpoint;
    History curves;
    Scorecard latest;
};

struct Diverged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Throws Diverged, naming the likely cause, if the run has diverged. `loss` is its mean of late.
void require_stable(Model& model, double loss, std::size_t step);
