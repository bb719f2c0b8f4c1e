#include "data/readers/pixels.h"

#include <algorithm>

#include "data/formats/array.h"

namespace {

// Dividing twice leaves a picture at most one level between its paper and its ink.
void refuse_divided_twice(Bytes pixels, const Stream& file) {
    std::size_t blank = 0, faint = 0;
    for (std::size_t at = 0; at < pixels.size(); at += image_pixels) {
        const Bytes image = pixels.subspan(at, image_pixels);
        const auto is_ink = [&](int pixel) { return std::abs(pixel - image[0]) > 1; };
        if (std::any_of(image.begin(), image.end(), is_ink)) continue;
        ++(std::equal(image.begin() + 1, image.end(), image.begin()) ? blank : faint);
    }
    if (faint == 0 && blank < pixels.size() / image_pixels) return;
    file.fail("its pixels seem to have been divided by 255 twice: in " +
              std::to_string(blank + faint) +
              " of its pictures, ink and paper differ by 1/255 at most. Multiply those by 255, or "
              "save the pixels unscaled.");
}

}  // namespace

std::uint8_t* Pixels::add_picture() {
    if (count % block_size == 0)
        blocks.emplace_back().reserve((count == 0 ? first_block : block_size) * image_pixels);
    blocks.back().resize(blocks.back().size() + image_pixels);
    return picture(count++);
}

std::uint8_t* Pixels::picture(std::size_t index) {
    return &blocks[index / block_size][index % block_size * image_pixels];
}

// On a scale that ends at 1, the 1s that came before were full ink.
void Pixels::settle(double to_bytes) {
    factor = to_bytes;
    if (are_bytes()) return;
    for (auto& block : blocks) std::replace(block.begin(), block.end(), 1, 255);
}

void Pixels::fail_off_scale(const std::string& place, const std::string& value) const {
    stream.fail(place + ": the pixel is " + value +
                ", but a file's pixels are all whole numbers from 0 to 255, or all between 0 and "
                "1. Correct it, or save the pixels unscaled.");
}

std::vector<std::uint8_t> Pixels::finish(bool interleaved) && {
    if (count == 0) return {};
    const bool has_shades = factor > 1;
    if (factor == unsettled) settle(255);  // black and white
    std::vector<std::uint8_t> all = std::move(blocks[0]);
    all.reserve(count * image_pixels);  // takes real memory only as the blocks give theirs back
    for (auto& block : std::span(blocks).subspan(1)) {
        const std::vector<std::uint8_t> last_use = std::move(block);
        all.insert(all.end(), last_use.begin(), last_use.end());
    }
    if (interleaved) all = to_row_major(all, {count, image_pixels});
    if (has_shades) refuse_divided_twice(all, stream);
    return all;
}
