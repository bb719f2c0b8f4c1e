// What main.cpp needs around the report's script: the digits, and the printing and plotting.
#pragma once

#include "cli/output/results.h"

namespace cli {

class LabReport : Results {
public:
    explicit LabReport(const Options& options);

    const Digits& training_digits() const { return data.training; }
    const Digits& test_digits() const { return data.test; }
    NetworkOptions options_from_command_line() const {
        return network_options(page.options.settings);
    }

    // Announces an experiment, and gives what the training loop should call after each step.
    std::function<void(double loss)> watch(NeuralNetwork& n, const NetworkOptions& options);
    void add_accuracy(const Scorecard& scorecard, const std::vector<double>& running_curve);
    void show_random_digit(const Scorecard& scorecard);
    void plot();

private:
    std::unique_ptr<Model> model;
};

}  // namespace cli
