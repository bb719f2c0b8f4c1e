// A user's text, made safe to show.
#pragma once

#include <string>
#include <string_view>

// On one line, with '?' for each control character and each byte that is not UTF-8.
std::string printable(std::string_view text, std::size_t most_characters = std::string::npos);

std::string excerpt(std::string_view text);  // likewise, but short and in quotes
