// The few things that the standard library cannot tell us.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace cli {

// Makes the standard streams carry plain bytes, and returns the arguments as UTF-8.
std::vector<std::string> start_up(int argc, char** argv);

bool is_terminal(std::FILE* stream);
std::string program_folder();  // with its final slash

}  // namespace cli
