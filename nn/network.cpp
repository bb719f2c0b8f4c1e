// The report's class neuralNetwork: 784 inputs, 200 hidden units, 10 outputs, sigmoids, no biases.
// Four lines, here and in adam.cpp, are marked --fix. They do nothing unless that option asks for
// the textbook's way in place of the report's (docs/errata.md).
#include "nn/network.h"

#include <cmath>

#include "data/digits.h"
#include "matrix/gradient.h"
#include "nn/activation.h"
#include "nn/dropout.h"

// Inputs run from 0.01 to 1, because an input of 0 would leave its weights with no gradient.
// Targets are 0.01 and 0.99, because a sigmoid never reaches 0 or 1.
constexpr Encoding report_encoding{
    .input_scale = 0.99, .input_offset = 0.01, .wrong_target = 0.01, .right_target = 0.99};

ReportNetwork::ReportNetwork(const Settings& chosen) : Network(chosen, report_encoding) {
    const std::size_t inodes = image_pixels, hnodes = settings.hidden_nodes, onodes = digit_classes;

    // Start from small random weights (初始化权重).
    // --fix init: their spread should come from a layer's number of inputs, not of outputs.
    wih = random.normal(std::pow(settings.fix.init ? inodes : hnodes, -0.5), hnodes, inodes);
    who = random.normal(std::pow(settings.fix.init ? hnodes : onodes, -0.5), onodes, hnodes);

    wih_optimizer = optimizer_for(wih);
    who_optimizer = optimizer_for(who);
}

Step ReportNetwork::train(const Matrix& inputs_list, const Matrix& targets_list,
                          Real learning_rate) {
    const Matrix inputs = transpose(inputs_list);    // 784 x 1
    const Matrix targets = transpose(targets_list);  // 10 x 1

    // Forward pass (前向传播).
    const Matrix hidden_inputs = dot(wih, inputs);  // (200 x 784) . (784 x 1) -> 200 x 1
    Matrix hidden_outputs = sigmoid(hidden_inputs);

    // Drop some hidden units at random (Dropout 随机丢弃一些神经元), and carry on forward.
    const Matrix dropout_mask = random_mask(hidden_outputs, settings.dropout_rate, random);
    hidden_outputs *= dropout_mask;
    const Matrix final_inputs = dot(who, hidden_outputs);  // (10 x 200) . (200 x 1) -> 10 x 1
    const Matrix final_outputs = sigmoid(final_inputs);

    // Work out the errors, and send them back along the weights (计算误差).
    const Matrix output_errors = targets - final_outputs;
    Matrix hidden_errors = dot(transpose(who), output_errors);  // (200 x 10) . (10 x 1) -> 200 x 1
    // --fix gradient: on their way back, the errors should pass through the sigmoid's slope.
    if (settings.fix.gradient)
        hidden_errors = dot(transpose(who), output_errors * sigmoid_slope(final_outputs));

    // Work out the gradients (计算梯度): error, times slope, times the weight's input.
    // Gradient(a, b) is dot(a, b), left until the optimizer needs it.
    const Gradient who_grad(output_errors * sigmoid_slope(final_outputs),
                            transpose(hidden_outputs));
    const Gradient wih_grad(hidden_errors * sigmoid_slope(hidden_outputs), transpose(inputs));

    // Update the weights (更新权重). The report goes on in optim/adam.cpp or optim/adagrad.cpp.
    wih_optimizer->update(wih, wih_grad, learning_rate);
    who_optimizer->update(who, who_grad, learning_rate);

    // The loss is half the sum of squared errors. The report asks for it but never computes it.
    const double loss = sum(output_errors * output_errors) / 2 / inputs.columns();
    return {.loss = loss,
            .hidden_outputs = hidden_outputs,
            .dropout_mask = dropout_mask,
            .final_outputs = final_outputs,
            .output_errors = output_errors,
            .hidden_errors = hidden_errors};
}

// The forward pass alone, with no unit dropped.
Matrix ReportNetwork::query(const Matrix& inputs_list) const {
    const Matrix inputs = transpose(inputs_list);
    const Matrix hidden_inputs = dot(wih, inputs);
    Matrix hidden_outputs = sigmoid(hidden_inputs);
    // --fix dropout: all units now speak at once, so each should be that much quieter.
    if (settings.fix.dropout) hidden_outputs *= 1 - settings.dropout_rate;
    const Matrix final_inputs = dot(who, hidden_outputs);
    const Matrix final_outputs = sigmoid(final_inputs);
    return transpose(final_outputs);
}
