#include "data/arrays.h"

#include "data/digits.h"
#include "data/limits.h"
#include "data/pile.h"

std::vector<std::uint8_t> read_images(Stream& stream, const ArrayHeader& header) {
    if (header.shape.size() != 3 || header.shape[0] > max_digits) stream.fail("expected images");
    Pile pixels(header.shape[0] * image_pixels);
    for (std::size_t i = 0; i < header.shape[0]; ++i) pixels.append(stream.take(image_pixels));
    finish_array(stream);
    return std::move(pixels).join();
}

std::vector<std::uint8_t> read_labels(Stream& stream, const ArrayHeader& header) {
    if (header.shape.size() != 1 || header.shape[0] > max_digits) stream.fail("expected labels");
    std::vector<std::uint8_t> labels;
    while (labels.size() < header.shape[0]) labels.push_back(stream.take(1)[0]);
    finish_array(stream);
    return labels;
}
