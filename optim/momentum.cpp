// Momentum (Polyak, 1964). Each weight keeps most of its last step, so gradients that agree add up
// and gradients that disagree cancel. Adam's m is this velocity, scaled to be an average.
#include "matrix/weight_loop.h"
#include "optim/kind.h"

class Momentum : public Optimizer {
public:
    static constexpr Real beta = 0.9;

    Momentum(std::size_t rows, std::size_t columns, const OptimizerOptions&)
        : velocities(rows, columns) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        const auto rule = [=](Real& w, Real g, Real& velocity) {
            velocity = beta * velocity + g;
            w += learning_rate * velocity;
        };
        for_each_weight(rule, weights, gradient, velocities);
    }

    NamedNumbers inspect(std::size_t row, std::size_t column) const override {
        return {{"velocity", velocities(row, column)}, {"beta", beta}};
    }

private:
    Matrix velocities;
};

extern const OptimizerKind momentum{"momentum", "Momentum", 0.02, 0.001, create<Momentum>};
