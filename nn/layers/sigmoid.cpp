// The report's sigmoid, as a layer. Its slope is at most 1/4, so errors fade at each one they pass.
#include "nn/activation.h"
#include "nn/layers/activation.h"

class Sigmoid : public Activation {
public:
    using Activation::Activation;

    Matrix function(const Matrix& x) const override { return sigmoid(x); }
    Matrix slope(const Matrix& /*x*/, const Matrix& y) const override { return sigmoid_slope(y); }
};

extern const LayerKind sigmoid_layer{"sigmoid", Role::activation, create<Sigmoid>};
