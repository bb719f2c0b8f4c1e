// Why a network scores little better than guessing.
#pragma once

#include "cli/inputs.h"

namespace cli {

// A sentence or two on the likely cause. Empty if the accuracy is better than that.
std::string diagnose(double accuracy, const Data& data, const Settings& settings);

// Where diagnose() looks first. Empty if the data looks sound.
std::string cause_in_data(const Data& data);

}  // namespace cli
