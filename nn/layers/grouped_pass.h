// A Pass for the layers that work on pictures, which make far more numbers for a whole batch than
// the cache holds. The digits go through in small groups, each on one core. A gradient is a mean
// over the digits, so it comes out the same.
#pragma once

#include "nn/layers/pass.h"

class GroupedPass {
public:
    GroupedPass(LayerSpan some_layers, std::size_t digit_count);

    std::size_t groups() const { return layers.empty() ? 0 : (digits + size - 1) / size; }

    // In training, each group has its own random numbers. Without them it cannot go backward.
    Matrix forward(const Matrix& inputs, std::span<Random> randoms = {});
    std::vector<Gradient> backward(const Matrix& errors);

private:
    LayerSpan layers;
    std::size_t digits, size;
    std::vector<Pass> passes;
};
