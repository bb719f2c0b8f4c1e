// Nesterov's momentum. It steps by where the velocity is about to go, not by where it is.
#include "matrix/weight_loop.h"
#include "optim/kind.h"

class Nesterov : public Optimizer {
public:
    static constexpr Real beta = 0.9;

    Nesterov(std::size_t rows, std::size_t columns, const OptimizerOptions&)
        : velocities(rows, columns) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        const auto rule = [=](Real& w, Real g, Real& velocity) {
            velocity = beta * velocity + g;
            w += learning_rate * (g + beta * velocity);
        };
        for_each_weight(rule, weights, gradient, velocities);
    }

    NamedNumbers inspect(std::size_t row, std::size_t column) const override {
        return {{"velocity", velocities(row, column)}, {"beta", beta}};
    }

private:
    Matrix velocities;
};

extern const OptimizerKind nesterov{"nesterov", "Nesterov", 0.02, 0.001, create<Nesterov>};
