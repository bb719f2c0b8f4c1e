// What main.cpp needs around the report's script: the digits, and the printing and plotting.
#pragma once

#include "cli/output/runner.h"
#include "nn/run/report_model.h"

namespace cli {

class LabReport {
public:
    explicit LabReport(const Options& options);

    const Digits& training_digits() const { return runner.data().training; }
    const Digits& test_digits() const { return runner.data().test; }
    NetworkOptions options_from_command_line() const {
        return network_options(runner.page.options.settings);
    }

    // Gives what the training loop should call after each step.
    AfterStep watch(NeuralNetwork& n, const NetworkOptions& options);
    void add_accuracy(const Scorecard& scorecard, const std::vector<double>& running_curve);
    void show_random_digit(const Scorecard& scorecard);
    void plot();

private:
    void after_step(double loss, std::size_t digits);
    Settings end_training();  // gives the settings, with the epochs and the batch that it saw

    Runner runner;
    Lines predictions;  // for the random digit

    // While a network is being watched:
    std::unique_ptr<ReportModel> model;
    std::unique_ptr<Progress> progress;  // through the current epoch
    std::size_t epoch = 0, digits_seen = 0;
};

}  // namespace cli
