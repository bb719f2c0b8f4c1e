// Stochastic gradient descent: a step downhill, in proportion to the slope. It remembers nothing.
#include "matrix/weight_loop.h"
#include "optim/optimizer.h"

namespace {

class Sgd : public Optimizer {
public:
    explicit Sgd(const OptimizerSetup&) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        for_each_weight(weights, gradient, [=](Real& w, Real g) { w += learning_rate * g; });
    }
};

}  // namespace

extern const OptimizerKind sgd{"sgd", "SGD", 0.2, 0.01, create<Sgd>};
