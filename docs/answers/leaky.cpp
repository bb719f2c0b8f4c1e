// Leaky ReLU, max(x, x / 10). A unit whose sum is below zero still gets a gradient.
#include "nn/layers/activation.h"

class Leaky : public Activation {
public:
    using Activation::Activation;

    Matrix function(const Matrix& x) const override { return maximum(x, 0.1 * x); }

    Matrix slope(const Matrix& x, const Matrix& /*y*/) const override {
        return elementwise(x, [](Real value) -> Real { return value > 0 ? 1 : 0.1; });
    }
};

extern const LayerKind leaky_layer{"leaky", Role::activation, create<Leaky>};
