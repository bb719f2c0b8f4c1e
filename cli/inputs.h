// The digits and the saved network that the options ask for.
#pragma once

#include "cli/options.h"
#include "data/digits.h"

namespace cli {

struct Data {
    Digits training, test;
    std::string test_name = "test";  // or "validation", when they were held out of the training set
    std::vector<std::string>
        notes{};  // sentences: which digits these are, and what was done to them
};

Data read_data(const Options& options);
Data read_training_data(const Options& options);  // with no test part
Data read_test_data(const Options& options);      // with no training part, and perhaps no labels

std::string bundled(const std::string& name);  // the path of a file that ships with the program

// The index of the digit to draw: --sample, or else one that the seed picks.
std::size_t choose_sample(const Options& options, const Digits& digits);

}  // namespace cli
