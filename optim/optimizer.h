// An optimizer turns a gradient into a change of weights. Each weight matrix has its own.
// As in the report, a gradient points downhill, so it is added.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "matrix/matrix.h"

class Gradient;

struct NamedNumber {
    std::string name;
    Real value;
};

class Optimizer {
public:
    virtual ~Optimizer() = default;
    virtual void update(Matrix& weights, const Gradient& gradient, Real learning_rate) = 0;

    // What it knows about one weight, for `./mnist explain` to show.
    virtual std::vector<NamedNumber> inspect(std::size_t /*row*/, std::size_t /*column*/) const {
        return {};
    }
};

struct OptimizerSetup {
    std::size_t rows, columns;  // the shape of the weights
    bool fix_adam = false;
};

// What each optimizer's file exports, and optimizers.cpp lists.
struct OptimizerKind {
    const char* name;      // for --optimizer
    const char* title;     // for plots
    double learning_rate;  // one that suits the report's network
    double modern_rate;    // and one for the modern network, whose gradients are larger
    std::unique_ptr<Optimizer> (*make)(const OptimizerSetup&);
};

template <class Kind>
std::unique_ptr<Optimizer> create(const OptimizerSetup& setup) {
    return std::make_unique<Kind>(setup);
}

const std::vector<const OptimizerKind*>& optimizer_kinds();
const OptimizerKind& optimizer_kind(const std::string& name);
