// Activation functions (激活函数). Without one, two layers would be no better than one.
// Each slope is written in terms of the function's output, which the forward pass already has.
#include "nn/activation.h"

#include <cmath>

#include "matrix/elementwise.h"

// The report's scipy.special.expit. It squeezes any number into 0..1.
Matrix sigmoid(const Matrix& inputs) {
    return map(inputs, [](Real x) { return 1 / (1 + std::exp(-x)); });
}

Matrix sigmoid_slope(const Matrix& outputs) {
    return outputs * (1 - outputs);
}

// The report needs no more. The rest are for the second network, in modern_network.cpp.

// max(x, 0). Its slope does not fade as x grows, as the sigmoid's does.
Matrix relu(const Matrix& inputs) {
    return map(inputs, [](Real x) { return x < 0 ? 0 : x; });
}

Matrix relu_slope(const Matrix& outputs) {
    return map(outputs, [](Real y) { return y > 0 ? Real{1} : Real{0}; });
}

// exp(x) / sum of exp(x), along each row: ten scores become ten probabilities.
Matrix softmax(Matrix inputs) {
    for (std::size_t r = 0; r < inputs.rows(); ++r) {
        const Real largest = inputs(r, argmax(inputs, r));  // taken off, so exp cannot overflow
        Real total = 0;
        for (std::size_t c = 0; c < inputs.columns(); ++c) {
            inputs(r, c) = std::exp(inputs(r, c) - largest);
            total += inputs(r, c);
        }
        for (std::size_t c = 0; c < inputs.columns(); ++c) inputs(r, c) /= total;
    }
    return inputs;
}
