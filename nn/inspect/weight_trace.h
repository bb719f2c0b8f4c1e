// One weight of the first layer that has any, followed through one real training step.
#pragma once

#include "nn/run/model.h"

struct WeightTrace {
    WeightTrace(Model& model, const Batch& batch);  // takes the step

    // One use of the weight: on one digit and, for a filter, at one place in its picture.
    struct Use {
        std::size_t digit, y, x;
    };
    std::size_t output_index(Use use) const;  // of the unit's sum, in the layer's row of outputs
    double input(Use use, std::size_t index_in_window) const;
    double contribution(Use use) const;  // its term of the gradient

    Trace step;
    Matrix targets;
    double rate;
    std::size_t stage = 0;  // the layer's, among the step's stages
    Volume window;
    bool slides = false;
    Volume uses;  // its places are where one digit uses the weight

    // The weight with the steepest gradient, and the use that contributes most to it.
    std::size_t row = 0, column = 0, unit = 0, index = 0;
    Use strongest{};
    double gradient = 0;

    Matrix unit_weights;  // a row, from before the step
    double bias = 0;
    NamedNumbers memory_before, memory_after;  // the optimizer's
    double weight_after = 0;
};
