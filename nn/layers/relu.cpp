// ReLU, max(x, 0). Its slope does not fade as x grows, as the sigmoid's does.
#include "nn/layers/activation.h"

class Relu : public Activation {
public:
    using Activation::Activation;

    Matrix function(const Matrix& x) const override { return maximum(x, 0); }

    Matrix slope(const Matrix& x, const Matrix& /*y*/) const override {
        return elementwise(x, [](Real value) -> Real { return value > 0 ? 1 : 0; });
    }
};

extern const LayerKind relu_layer{"relu", Role::activation, create<Relu>};
