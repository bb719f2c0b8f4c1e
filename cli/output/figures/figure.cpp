#include "cli/output/figures/figure.h"

#include <algorithm>
#include <cmath>

#include "nn/layers/layers.h"
#include "optim/kind.h"

namespace cli {

// With a margin, so that no curve runs along the edge and even a level one has a range.
Range Plot::range_of(const PlotAxis& axis) const {
    if (axis.range) return *axis.range;
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (const Curve& curve : curves) {
        for (const Point& point : curve.points) {
            double value = &axis == &x ? point.x : point.y;
            if (axis.logarithmic) value = std::log(value);
            if (!std::isfinite(value)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low > high) low = high = 0;
    const double margin = high > low ? 0.04 * (high - low) : 1;
    if (axis.logarithmic) return {std::exp(low - margin), std::exp(high + margin)};
    return {low - margin, high + margin};
}

std::size_t colour_of(const std::string& name, std::size_t other) {
    Lines optimizers{"adam", "adagrad"};  // the report's two come first
    for (const OptimizerKind* kind : optimizer_kinds())
        if (!contains(optimizers, kind->name)) optimizers.emplace_back(kind->name);
    for (const Lines& names : {optimizers, activation_names()})
        for (std::size_t i = 0; i < names.size(); ++i)
            if (names[i] == name) return i;
    return other;
}

Image image_of(std::span<const std::uint8_t> digit) {
    const std::size_t side = std::sqrt(digit.size());
    Image image{side, side, {}};
    for (const std::uint8_t pixel : digit) image.values.push_back(pixel / 255.0);
    return image;
}

Image map_of(const Matrix& row, Volume shape, std::size_t depth) {
    const bool folded = shape.places() == 1;
    const std::size_t count = folded ? shape.depth : shape.places();
    const std::size_t height = folded ? std::ceil(std::sqrt(count / 8.0)) : shape.height;
    Image image{(count + height - 1) / height, height, {}};
    image.values.resize(image.width * height);
    double largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        image.values[i] = row(0, folded ? i : i * shape.depth + depth);
        largest = std::max(largest, std::abs(image.values[i]));
    }
    for (double& value : image.values) value /= largest > 0 ? largest : 1;
    return image;
}

}  // namespace cli
