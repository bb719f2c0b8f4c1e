// RMSProp (Tieleman and Hinton, 2012). AdaGrad's sum only grows, so its steps only shrink. RMSProp
// keeps a running average in its place, which forgets. That average is Adam's v.
#include "matrix/weight_loop.h"
#include "optim/kind.h"

class RmsProp : public Optimizer {
public:
    static constexpr Real beta = 0.99;
    static constexpr Real epsilon = 1e-8;

    RmsProp(std::size_t rows, std::size_t columns, const OptimizerOptions&)
        : mean_squares(rows, columns) {}

    void update(Matrix& weights, const Gradient& gradient, Real learning_rate) override {
        const auto rule = [=](Real& w, Real g, Real& v) {
            v = beta * v + (1 - beta) * (g * g);
            w += learning_rate * g / (square_root(v) + epsilon);
        };
        for_each_weight(rule, weights, gradient, mean_squares);
    }

    NamedNumbers inspect(std::size_t row, std::size_t column) const override {
        return {{"v", mean_squares(row, column)}, {"beta", beta}, {"epsilon", epsilon}};
    }

private:
    Matrix mean_squares;
};

extern const OptimizerKind rmsprop{"rmsprop", "RMSProp", 0.001, 0.0003, create<RmsProp>};
