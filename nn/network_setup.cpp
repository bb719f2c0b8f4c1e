// What the two networks share: how the settings reach their targets and their optimizers.
#include "data/digits.h"
#include "nn/modern_network.h"
#include "nn/network.h"
#include "optim/weight_decay.h"

Network::Network(const Settings& chosen, const Encoding& wanted)
    : settings(chosen), encoding(wanted), random(chosen.seed) {
    // Label smoothing: part of each target is spread evenly over all ten digits. The network is
    // then no longer pushed to grow ever surer of the digits that it already gets right.
    const double smoothing = settings.smoothing;
    encoding.right_target = (1 - smoothing) * encoding.right_target + smoothing / digit_classes;
    encoding.wrong_target = (1 - smoothing) * encoding.wrong_target + smoothing / digit_classes;
}

std::unique_ptr<Optimizer> Network::optimizer_for(const Matrix& weights) const {
    const OptimizerSetup setup{weights.rows(), weights.columns(), settings.fix.adam};
    std::unique_ptr<Optimizer> optimizer = optimizer_kind(settings.optimizer).make(setup);
    if (settings.weight_decay == 0) return optimizer;
    return std::make_unique<WeightDecay>(std::move(optimizer), settings.weight_decay);
}

std::unique_ptr<Network> make_network(const Settings& settings) {
    if (settings.network == NetworkKind::report) return std::make_unique<ReportNetwork>(settings);
    return std::make_unique<ModernNetwork>(settings);
}

Matrix as_in_report(const Network& network, const Matrix& matrix) {
    if (network.settings.network == NetworkKind::report) return matrix;
    return transpose(matrix);
}
