#include "nn/recipes.h"

#include "data/digits.h"
#include "nn/modern_network.h"
#include "nn/network.h"
#include "optim/weight_decay.h"

// Both recipes were chosen on 10,000 digits held out of the training set (docs/beyond.md).
Settings fast_recipe() {
    return {.dropout_rate = 0,
            .learning_rate = 0.005,
            .network = NetworkKind::modern,
            .epochs = 6,
            .batch = 64,
            .shuffle = true,
            .schedule = Schedule::linear,
            .weight_decay = 0.02,
            .smoothing = 0.1};
}

Settings best_recipe() {
    Settings settings = fast_recipe();
    settings.learning_rate = 0.003;
    settings.epochs = 200;
    settings.batch = 128;
    settings.weight_decay = 0.03;
    settings.smoothing = 0.003;
    settings.affine = 1;
    settings.elastic = 2;
    return settings;
}

namespace {

// Label smoothing: part of each target is spread evenly over all ten digits. The network is then
// no longer pushed to grow ever surer of the digits that it already gets right.
void smooth_targets(Encoding& encoding, double smoothing) {
    encoding.right_target = (1 - smoothing) * encoding.right_target + smoothing / digit_classes;
    encoding.wrong_target = (1 - smoothing) * encoding.wrong_target + smoothing / digit_classes;
}

}  // namespace

std::unique_ptr<Network> make_network(const Settings& settings) {
    std::unique_ptr<Network> network;
    if (settings.network == NetworkKind::report) {
        network = std::make_unique<ReportNetwork>(settings);
    } else {
        network = std::make_unique<ModernNetwork>(settings);
    }
    smooth_targets(network->encoding, settings.smoothing);
    if (settings.weight_decay > 0)
        for (const Parameter& parameter : network->parameters())
            parameter.optimizer = std::make_unique<WeightDecay>(std::move(parameter.optimizer),
                                                                settings.weight_decay);
    return network;
}
