// Stochastic gradient descent: a step downhill, in proportion to the slope. It remembers nothing.
#include "matrix/weight_loop.h"
#include "optim/kind.h"

class Sgd : public Optimizer {
public:
    Sgd(std::size_t /*rows*/, std::size_t /*columns*/, const OptimizerOptions&) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        const auto rule = [=](Real& w, Real g) { w += learning_rate * g; };
        for_each_weight(rule, weights, gradient);
    }
};

extern const OptimizerKind sgd{"sgd", "SGD", 0.2, 0.01, create<Sgd>};
