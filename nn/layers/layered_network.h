// A list of layers, ending in softmax and judged by cross-entropy. Read it beside nn/network.h.
#pragma once

#include "nn/layers/layers.h"
#include "nn/options.h"

class LayeredNetwork {
public:
    LayeredNetwork(const Architecture& architecture, double learning_rate,
                   const NetworkOptions& options = {}, std::size_t largest_batch = 1);

    struct Step {
        double loss;
        std::vector<Gradient> gradients;  // in the order of `parameters`
    };

    // Inputs, targets and outputs have one row for each digit.
    Step backpropagate(const Matrix& inputs, const Matrix& targets);
    void update(const std::vector<Gradient>& gradients);
    double train(const Matrix& inputs, const Matrix& targets);  // those two; returns the loss
    Matrix query(const Matrix& inputs) const;

    struct Parameter {
        std::string name;  // weight_0, bias_0, weight_1, ...
        const Layer& layer;
        NamedWeights weights;
        std::unique_ptr<Optimizer> optimizer;
    };

    void require_one_each(const std::vector<Gradient>& gradients) const;

    double lr;
    Random random;
    Layers layers;
    std::vector<Parameter> parameters;

private:
    LayerSpan picture_layers() const { return {layers.data(), first_dense}; }
    LayerSpan dense_layers() const { return LayerSpan(layers).subspan(first_dense); }

    std::size_t first_dense = 0;
    std::vector<Random> group_randoms;  // for any picture layer that draws random numbers
};
