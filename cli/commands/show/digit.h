// What `show layers` shares with `show digit`.
#pragma once

#include "cli/output/page.h"
#include "nn/run/model.h"

namespace cli {

// Shows test digit N beside the network's outputs, and gives it. Its picture takes this width.
Digits show_test_digit(Page& page, Model& model, double width);

}  // namespace cli
