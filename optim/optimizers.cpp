// The list of optimizers. `--optimizer`, `--help` and `compare optimizers` all read it.
#include <stdexcept>

#include "optim/kind.h"
#include "optim/weight_decay.h"

// Declares the OptimizerKind that optim/NAME.cpp defines, and lists it.
#define LIST(name)                   \
    extern const OptimizerKind name; \
    kinds.push_back(&(name))

std::vector<const OptimizerKind*> optimizer_kinds() {
    std::vector<const OptimizerKind*> kinds;
    LIST(sgd);
    LIST(momentum);
    LIST(adagrad);
    LIST(rmsprop);
    LIST(adam);
    return kinds;
}

#undef LIST

const OptimizerKind& optimizer_kind(const std::string& name) {
    for (const OptimizerKind* kind : optimizer_kinds())
        if (kind->name == name) return *kind;
    throw std::invalid_argument("there is no optimizer called '" + name +
                                "'; optim/optimizers.cpp has the list");
}

std::unique_ptr<Optimizer> make_optimizer(const Matrix& weights, const OptimizerOptions& options) {
    std::unique_ptr<Optimizer> optimizer = optimizer_kind(options.name).make(weights, options);
    if (options.weight_decay == 0) return optimizer;
    return std::make_unique<WeightDecay>(std::move(optimizer), options.weight_decay);
}
