// One weight's training step, written out so that a pocket calculator can follow it.
#pragma once

#include "nn/inspect/weight_story.h"

namespace cli {

std::string patch_arithmetic(const WeightStory& story);  // of a filter: its sum at one place
std::string gradient_arithmetic(const WeightStory& story);
std::string update_arithmetic(const WeightStory& story, const Settings& settings, std::size_t step);

}  // namespace cli
