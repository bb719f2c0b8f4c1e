// Beyond the report, a network is a list of layers. Each turns inputs into outputs going forward,
// and the errors of its outputs into the errors of its inputs going backward. Every matrix that
// passes between them has one row for each digit. As in the report, an error points downhill: it
// says which way, and how strongly, the loss would like that number to move.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "matrix/gradient.h"
#include "matrix/patches.h"
#include "nn/random.h"

// What a layer keeps from its forward pass for its backward pass. Keeping a Matrix copies nothing.
// A layer itself does not change in either, because several threads use it at once.
struct Cache {
    Random* random = nullptr;  // only in training
    Matrix inputs = {}, outputs = {}, mask = {}, choices = {};
};

struct NamedWeights {
    const char* name;
    Matrix& values;
    // If each column holds one unit's weights for a piece of the input: the shape of that piece.
    Volume window = {0, 0, 0};
    bool slides = false;  // over the input, as a filter does
};

enum class Role {
    plain,            // stands in --layers
    weighted,         // the same, and the activation follows it
    fully_connected,  // the same, and dropout follows that
    activation,       // goes with --activation
};

class Layer {
public:
    explicit Layer(Volume input_shape) : input(input_shape), output(input_shape) {}
    virtual ~Layer() = default;

    virtual Matrix forward(Matrix inputs, Cache& cache) const = 0;
    virtual Matrix backward(Matrix errors, const Cache& cache) const = 0;

    // For a layer that learns: its weights, and in the same order their gradients.
    virtual std::vector<NamedWeights> weights() { return {}; }
    virtual std::vector<Gradient> gradients(const Matrix& /*errors*/, const Cache&) const {
        return {};
    }

    Volume input, output;  // for one digit
    std::string name;      // as in --layers
    Role role = Role::plain;
};

using LayerSpan = std::span<const std::unique_ptr<Layer>>;

// What a layer is made from. Its constructor throws std::invalid_argument if that cannot work.
struct LayerSetup {
    Volume input;
    std::vector<std::size_t> numbers;  // 5 and 16, for conv5x16
    Random& random;

    // Random weights, with a spread of 1 / sqrt(inputs). Refused if they would not fit in memory.
    Matrix starting_weights(std::size_t inputs, std::size_t units) const;
};

// What each layer's file ends with, and layers.cpp lists.
struct LayerKind {
    const char* pattern;  // its word, with a capital for each number: "convSxN"
    Role role;
    std::unique_ptr<Layer> (*make)(const LayerSetup&);
};
template <class Kind>
std::unique_ptr<Layer> create(const LayerSetup& setup) {
    return std::make_unique<Kind>(setup);
}
std::vector<const LayerKind*> layer_kinds();
