// A set of handwritten digits, kept as MNIST keeps them: one byte a pixel, 0 for paper, 255 for
// ink.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

constexpr std::size_t image_side = 28;
constexpr std::size_t image_pixels = image_side * image_side;
constexpr std::size_t digit_classes = 10;

struct Digits {
    std::vector<std::uint8_t> pixels;  // one image after another, each row by row
    std::vector<std::uint8_t> labels;  // empty when the file has none
    std::string source;                // where they came from, for messages
    std::string id_heading{};          // these two are empty unless a table names its own rows
    std::vector<std::string> ids{};
    std::vector<std::string> notes{};  // sentences on what was done to make them look like MNIST

    std::size_t size() const { return pixels.size() / image_pixels; }
    std::span<const std::uint8_t> image(std::size_t index) const {
        return {pixels.data() + index * image_pixels, image_pixels};
    }
};

// Swaps the rows and the columns of each picture.
inline void transpose_pictures(Digits& digits) {
    for (std::size_t at = 0; at < digits.pixels.size(); at += image_pixels) {
        std::uint8_t* image = &digits.pixels[at];
        for (std::size_t y = 0; y < image_side; ++y)
            for (std::size_t x = 0; x < y; ++x)
                std::swap(image[y * image_side + x], image[x * image_side + y]);
    }
}

// digits[first:end], which as in Python stops at the last. It leaves the ids and the notes behind.
inline Digits slice(const Digits& digits, std::size_t first, std::size_t end) {
    end = std::min(end, digits.size());
    first = std::min(first, end);
    Digits part;
    part.source = digits.source;
    part.pixels.assign(digits.pixels.data() + first * image_pixels,
                       digits.pixels.data() + end * image_pixels);
    if (!digits.labels.empty())
        part.labels.assign(digits.labels.data() + first, digits.labels.data() + end);
    return part;
}
