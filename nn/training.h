// From digits to a trained network, and from that to an accuracy.
#pragma once

#include <functional>

#include "data/digits.h"
#include "nn/network.h"

// Digits holds pictures, as pixels from 0 to 255, and their labels. These give a row for each.
Matrix inputs_for(const Digits& records);
Matrix targets_for(const Digits& records, std::size_t output_nodes = digit_classes);

// If you pass a function as `after_each_step`, it is told the loss and the size of every step.
using AfterStep = std::function<void(double loss, std::size_t digits)>;
void train(NeuralNetwork& n, const Digits& data_list, const AfterStep& after_each_step = nullptr);

struct Scorecard {
    Matrix outputs;            // one row of ten for each digit
    std::vector<int> correct;  // the report's scorecard: 1 for a right answer, 0 for a wrong one
    std::size_t right = 0;
    double accuracy = 0;  // in percent
};
Scorecard test(const NeuralNetwork& n, const Digits& test_data_list);
Scorecard score(const Matrix& outputs, const Digits& test_data_list);
std::vector<double> running_accuracy(const Scorecard& scorecard);
