#include "nn/run/settings.h"

#include "nn/layers/layers.h"

double default_rate(const Settings& settings) {
    const OptimizerKind& kind = optimizer_kind(settings.optimizer);
    return settings.layered ? kind.layered_rate : kind.report_rate;
}

double learning_rate(const Settings& settings) {
    return settings.learning_rate.value_or(default_rate(settings));
}

NetworkOptions network_options(const Settings& settings) {
    return {{settings.optimizer, settings.fix_adam, settings.weight_decay},
            settings.seed,
            settings.fix};
}

bool has_dropout(const Settings& settings) {
    return settings.dropout_rate > 0 && lists_role(settings.layers, Role::fully_connected);
}

bool has_activation(const Settings& settings) {
    return lists_role(settings.layers, Role::fully_connected) ||
           lists_role(settings.layers, Role::weighted);
}

std::string describe_network(const Settings& settings) {
    std::string shape = "784-" + settings.layers + "-10";
    for (std::size_t at = 0; (at = shape.find("dense")) != std::string::npos;) shape.erase(at, 5);
    for (char& letter : shape) letter = letter == ',' ? '-' : letter;
    if (!settings.layered) return "the report's network, " + shape;
    return "the modern network, " + shape +
           (has_activation(settings) ? " with " + settings.activation : "");
}
