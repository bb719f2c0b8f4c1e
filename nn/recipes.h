// Named sets of settings, and the network that a set of settings describes.
#pragma once

#include <memory>

#include "nn/settings.h"

class Network;

Settings fast_recipe();
Settings best_recipe();

std::unique_ptr<Network> make_network(const Settings& settings);
