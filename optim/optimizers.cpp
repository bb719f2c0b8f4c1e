// The list of optimizers. `--optimizer`, `--help` and `compare optimizers` all read it.
#include <stdexcept>

#include "optim/optimizer.h"

// Declares the OptimizerKind that optim/NAME.cpp defines, and lists it.
#define LIST(name)                   \
    extern const OptimizerKind name; \
    kinds.push_back(&(name))

const std::vector<const OptimizerKind*>& optimizer_kinds() {
    static std::vector<const OptimizerKind*> kinds;
    if (kinds.empty()) {
        LIST(sgd);
        LIST(momentum);
        LIST(adagrad);
        LIST(rmsprop);
        LIST(adam);
    }
    return kinds;
}

const OptimizerKind& optimizer_kind(const std::string& name) {
    for (const OptimizerKind* kind : optimizer_kinds())
        if (kind->name == name) return *kind;
    throw std::invalid_argument("there is no optimizer called '" + name + "'");
}
