// Momentum (Polyak, 1964). Each weight keeps most of its last step, so gradients that agree add up
// and gradients that disagree cancel. Adam's m is this velocity, scaled to be an average.
#include "matrix/weight_loop.h"
#include "optim/optimizer.h"

namespace {

constexpr Real beta = 0.9;

class Momentum : public Optimizer {
public:
    explicit Momentum(const OptimizerSetup& setup) : velocities(setup.rows, setup.columns) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        for_each_weight(weights, gradient, velocities, [=](Real& w, Real g, Real& velocity) {
            velocity = beta * velocity + g;
            w += learning_rate * velocity;
        });
    }

    std::vector<NamedNumber> inspect(std::size_t row, std::size_t column) const override {
        return {{"velocity", velocities(row, column)}, {"beta", beta}};
    }

private:
    Matrix velocities;
};

}  // namespace

extern const OptimizerKind momentum{"momentum", "Momentum", 0.02, 0.001, create<Momentum>};
