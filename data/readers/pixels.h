// Collects a file's pixels as bytes, by the same rules for every format. They are whole numbers
// from 0 to 255, shades from 0 to 1, or the report's inputs from 0.01 to 1. The first pixel that is
// neither 0 nor 1 settles which, for the whole file.
#pragma once

#include <cmath>

#include "data/digits.h"
#include "data/formats/streams/stream.h"

class Pixels {
public:
    // A header may claim anything, so memory is taken a block at a time, as the pictures arrive.
    static constexpr std::size_t block_size = 1 << 16;  // pictures: MNIST fits, and is never copied
    explicit Pixels(const Stream& file, std::size_t expected_count = block_size)
        : stream(file), first_block(std::min(expected_count, block_size)) {}

    std::uint8_t* add_picture();
    std::uint8_t* picture(std::size_t index);
    bool are_bytes() const { return factor == 1; }

    // False if the value is off the scale.
    bool store(double value, std::uint8_t& pixel) {
        constexpr double slack = 0.01;  // for numbers that were rounded on their way here
        if (factor == unsettled) {
            has_zero |= value == 0;
            pixel = value == 1;
            if (value == 0 || value == 1) return true;
            if (!has_zero && std::abs(value - 0.01) < 1e-5) paper = 0.01;
            settle(value < 1 + slack ? 255 / (1 - paper) : 1);
        }
        if (value >= 0 && value <= paper) return true;  // four pixels in five
        const double level = (value - paper) * factor;
        if (!(level > -slack && level < 255 + slack)) return false;
        pixel = static_cast<int>(2 * level + 1) / 2;  // rounds, faster than std::lround
        return !are_bytes() || std::abs(level - pixel) <= slack;
    }
    [[noreturn]] void fail_off_scale(const std::string& place, const std::string& value) const;

    // `interleaved` says that the file gave the first pixel of every picture before any second one.
    std::vector<std::uint8_t> finish(bool interleaved = false) &&;

private:
    void settle(double to_bytes);

    static constexpr double unsettled = 0;
    const Stream& stream;
    const std::size_t first_block;
    std::vector<std::vector<std::uint8_t>> blocks;
    std::size_t count = 0;
    double factor = unsettled, paper = 0;  // a byte is (value - paper) * factor
    bool has_zero = false;
};
