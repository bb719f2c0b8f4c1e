// The digits and the saved network that the options ask for.
#pragma once

#include "cli/options.h"
#include "data/digits.h"
#include "data/model_file.h"

namespace cli {

struct Data {
    Digits training, test;
    std::string test_name = "test";  // or "validation", when they were held out of the training set
};

Data read_data(const Options& options);
Digits read_training_digits(const Options& options);
Digits read_test_digits(const Options& options);  // which may have no labels
Model read_model(const Options& options);

// The index of the digit to draw: --sample, or else one that the seed picks.
std::size_t choose_sample(const Options& options, const Digits& digits);

}  // namespace cli
