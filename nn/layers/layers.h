// From words such as "conv5x16,pool,dense128" to layers.
#pragma once

#include "nn/layers/layer.h"

using Layers = std::vector<std::unique_ptr<Layer>>;

struct Architecture {
    Volume input;
    std::string hidden_layers;  // as for --layers
    std::size_t outputs;
    std::string activation = "relu";
    double dropout_rate = 0;  // after each hidden dense layer
};

constexpr std::size_t most_layers = 400;
constexpr std::size_t most_network_bytes = std::size_t{4} << 30;

// With the activations, the dropout and the output layer put in. A list that cannot work, or that
// would need too much memory to train on batches of this size, throws std::invalid_argument.
Layers make_layers(const Architecture& architecture, Random& random, std::size_t batch = 1);

// Given an activation, a layer and the activation again: whether the first two do what the last
// two do.
bool commute(LayerSpan three);

bool lists_role(const std::string& hidden_layers, Role role);
std::vector<std::string> activation_names();
std::vector<std::string> layer_patterns();
std::string to_string(Volume shape);  // "24 x 24 x 16", or "128"
