// Everything that decides how a run turns out. The defaults are the report's first experiment.
#pragma once

#include <optional>
#include <string>

#include "nn/options.h"
#include "optim/kind.h"

enum class Schedule { constant, linear };

struct Settings {
    bool layered = false;             // or else it is the report's network
    std::string layers = "dense200";  // the hidden ones. The report's network has one, and dense
    std::string activation = "relu";  // of a layered network
    double dropout_rate = 0.2;
    std::string optimizer = "adam";
    std::optional<double> learning_rate = {};  // if not the optimizer's default
    std::uint32_t seed = 1;
    Fixes fix = {};
    bool fix_adam = false;

    // The rest go beyond the report (docs/beyond.md).
    std::size_t epochs = 1;
    std::size_t batch = 1;
    bool shuffle = false;
    Schedule schedule = Schedule::constant;
    double weight_decay = 0;
    double smoothing = 0;
    double affine = 0;   // how far the digits are turned, stretched and moved; 1 is moderate
    double elastic = 0;  // how far they are bent, in pixels
};

double default_rate(const Settings& settings);
double learning_rate(const Settings& settings);
NetworkOptions network_options(const Settings& settings);
bool has_dropout(const Settings& settings);              // which follows only dense layers
bool has_activation(const Settings& settings);           // which follows only layers with weights
std::string describe_network(const Settings& settings);  // "the report's network, 784-200-10"
