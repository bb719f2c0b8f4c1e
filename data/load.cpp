#include "data/load.h"

#include <stdexcept>

#include "data/arrays.h"
#include "data/formats/gzip.h"
#include "data/formats/idx.h"

Digits load_digits(const std::string& path, Part part) {
    const std::string stem = path + (part == Part::train ? "/train" : "/t10k");
    Input images(stem + "-images-idx3-ubyte.gz");
    Input labels(stem + "-labels-idx1-ubyte.gz");
    const auto pixels = gunzip(images);
    const auto answers = gunzip(labels);
    return {read_images(*pixels, read_idx_header(*pixels)),
            read_labels(*answers, read_idx_header(*answers)), images.name()};
}

void require_labels(const Digits& digits) {
    if (digits.labels.empty()) throw std::runtime_error(digits.source + ": it has no labels.");
}

bool sorted_by_label(const Digits&) {
    return false;
}
