// The most that any reader accepts. Each is far above real use, and stops a damaged header from
// taking all the memory or time there is.
#pragma once

#include <cstddef>
#include <cstdint>

constexpr std::size_t max_digits = 2'000'000;  // in one file; MNIST trains on 60,000
constexpr std::size_t max_line_bytes = 1 << 20;
constexpr std::size_t max_picture_pixels = 250'000'000;
constexpr std::size_t max_picture_side = 1'000'000;
constexpr std::size_t max_saved_numbers = 100'000'000;
constexpr std::size_t max_zip_entries = 1000;
constexpr std::size_t max_piped_zip_bytes = 1 << 30;  // a pipe cannot seek, so it is held whole
constexpr std::uint64_t max_unpacked_bytes = std::uint64_t{8} << 30;
