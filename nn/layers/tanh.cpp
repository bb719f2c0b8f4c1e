// The hyperbolic tangent: a sigmoid stretched to run from -1 to 1, with a slope of 1 at the middle.
#include "nn/layers/activation.h"

class Tanh : public Activation {
public:
    using Activation::Activation;

    Matrix function(const Matrix& x) const override { return tanh(x); }
    Matrix slope(const Matrix& /*x*/, const Matrix& y) const override { return 1 - y * y; }
};

extern const LayerKind tanh_layer{"tanh", Role::activation, create<Tanh>};
