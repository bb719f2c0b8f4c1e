// The second network: the report's 784-200-10, built as it would be today, with biases, ReLU,
// softmax with cross-entropy, and inverted dropout. Read it beside network.cpp and docs/beyond.md.
// It keeps one digit to a row, as most books on batches do, so each product is the mirror image of
// the report's: inputs . wih, where the report has wih . inputs. Shapes are for a batch of 128.
#include "nn/modern_network.h"

#include <cmath>
#include <limits>
#include <utility>

#include "data/digits.h"
#include "matrix/elementwise.h"
#include "matrix/gradient.h"
#include "nn/activation.h"
#include "nn/dropout.h"

namespace {

// Pixels run from 0 to 1, and the targets are probabilities.
constexpr Encoding modern_encoding{
    .input_scale = 1, .input_offset = 0, .wrong_target = 0, .right_target = 1};

// -sum of target * log(output), per digit. The floor is there because log(0) is infinite.
double cross_entropy(const Matrix& outputs, const Matrix& targets) {
    constexpr Real floor = std::numeric_limits<Real>::min();
    const Matrix logs = map(outputs, [=](Real p) { return std::log(p + floor); });
    return -sum(targets * logs) / targets.rows();
}

}  // namespace

ModernNetwork::ModernNetwork(const Settings& chosen) : Network(chosen, modern_encoding) {
    const std::size_t inodes = image_pixels, hnodes = settings.hidden_nodes, onodes = digit_classes;

    // Each layer's spread comes from its number of inputs, as with --fix init.
    wih = random.normal(std::pow(inodes, -0.5), inodes, hnodes);
    who = random.normal(std::pow(hnodes, -0.5), hnodes, onodes);
    hidden_bias = Matrix(1, hnodes);
    output_bias = Matrix(1, onodes);

    wih_optimizer = optimizer_for(wih);
    who_optimizer = optimizer_for(who);
    hidden_bias_optimizer = optimizer_for(hidden_bias);
    output_bias_optimizer = optimizer_for(output_bias);
}

Step ModernNetwork::train(const Matrix& inputs, const Matrix& targets, Real learning_rate) {
    // Forward pass: (128 x 784) . (784 x 200) -> 128 x 200, then . (200 x 10) -> 128 x 10.
    Matrix hidden_outputs = relu(dot(inputs, wih) + hidden_bias);
    const bool dropping = settings.dropout_rate > 0;
    Matrix dropout_mask;
    if (dropping) {
        dropout_mask = inverted_mask(hidden_outputs, settings.dropout_rate, random);
        hidden_outputs *= dropout_mask;
    }
    const Matrix final_outputs = softmax(dot(hidden_outputs, who) + output_bias);

    // Errors. The slopes of softmax and of cross-entropy cancel, leaving the plain difference.
    const Matrix output_errors = targets - final_outputs;
    Matrix hidden_errors = dot(output_errors, transpose(who));
    if (dropping) hidden_errors *= dropout_mask;
    const Matrix hidden_deltas = relu_slope(hidden_outputs) * hidden_errors;

    // Gradients, averaged over the batch. A bias is a weight whose input is always 1.
    const Matrix ones(inputs.rows(), 1, 1);
    const Gradient who_grad(transpose(hidden_outputs), output_errors);
    const Gradient wih_grad(transpose(inputs), hidden_deltas);
    const Gradient output_bias_grad(transpose(ones), output_errors);
    const Gradient hidden_bias_grad(transpose(ones), hidden_deltas);

    wih_optimizer->update(wih, wih_grad, learning_rate);
    who_optimizer->update(who, who_grad, learning_rate);
    hidden_bias_optimizer->update(hidden_bias, hidden_bias_grad, learning_rate);
    output_bias_optimizer->update(output_bias, output_bias_grad, learning_rate);

    const double loss = cross_entropy(final_outputs, targets);
    return {.loss = loss,
            .hidden_outputs = std::move(hidden_outputs),
            .dropout_mask = std::move(dropout_mask),
            .final_outputs = final_outputs,
            .output_errors = output_errors,
            .hidden_errors = std::move(hidden_errors)};
}

Matrix ModernNetwork::query(const Matrix& inputs) const {
    const Matrix hidden_outputs = relu(dot(inputs, wih) + hidden_bias);
    return softmax(dot(hidden_outputs, who) + output_bias);
}
