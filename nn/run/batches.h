// Hands a run its digits and its learning rate, step by step. With the report's settings that is
// one digit at a time, in file order, once, at a rate that never changes.
#pragma once

#include <vector>

#include "data/digits.h"
#include "nn/run/random_streams.h"
#include "nn/run/settings.h"

struct Batch {
    Digits digits;
    double learning_rate = 0;
};

class BatchLoader {
public:
    BatchLoader(const Digits& training_digits, Settings chosen);

    bool has_more() const { return steps_done < total_steps(); }
    const Batch& next();

    std::size_t step() const { return steps_done; }
    std::size_t total_steps() const { return steps_per_epoch * settings.epochs; }

private:
    double scheduled_rate() const;

    const Digits& digits;
    const Settings settings;
    const double full_rate;
    const std::size_t steps_per_epoch;
    std::size_t steps_done = 0;
    std::vector<std::uint32_t> order;
    Random shuffle_random, distortion_random;
    Batch batch;
};
