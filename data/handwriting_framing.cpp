// MNIST's digits were fitted into 20 x 20 pixels, then set in 28 x 28 with their centre of mass in
// the middle. The network has seen nothing else, and no pen much finer than theirs.
#include <cmath>
#include <cstdlib>

#include "data/handwriting_steps.h"
namespace {

constexpr int digit_side = 20;
constexpr int fine = 5;  // the pen is adjusted on a grid this much finer than the result

Plane fitted(const Plane& plane, const Box& box, int side) {
    const auto scaled = [&](int length) {
        return std::max<int>(std::lround(1.0 * length * side / box.longer_side()), 1);
    };
    return resized(plane, box, scaled(box.width()), scaled(box.height()));
}

// Full ink wherever a stroke has half its strength nearby, so that faint stretches count in full.
Plane solid(const Plane& ink) {
    const float faintest = 0.35F * largest(ink);
    return combined(ink, local_max(ink, 5), [&](float value, float nearby) {
        return std::clamp(0.5F + 3 * (value / std::max(nearby, faintest) - 0.5F), 0.0F, 1.0F);
    });
}

// One pixel more ink all round. Squares and crosses in turn add up to a nearly round nib.
Plane thickened(const Plane& ink, bool square) {
    if (square) return local_max(ink, 1);
    Plane result = ink;
    for (int y = 0; y < ink.height; ++y) {
        for (int x = 0; x < ink.width; ++x) {
            result(x, y) = std::max({ink(x, y), ink.nearest(x - 1, y), ink.nearest(x + 1, y),
                                     ink.nearest(x, y - 1), ink.nearest(x, y + 1)});
        }
    }
    return result;
}

Plane with_mnist_pen(const Plane& digit) {
    const Box box = box_above(digit, 0.1F);
    const int margin = std::max(box.longer_side() / 8, 1);
    Plane ink = solid(fitted(digit, widened(box, margin), 25 * fine));
    const float width = stroke_width(ink);
    for (int i = 0; width + 2 * i + 1 < 2.4 * fine; ++i) ink = thickened(ink, i % 2 == 1);
    for (int i = 0; width - 2 * i - 1 > 3.6 * fine && i < fine; ++i)
        ink = inverted(thickened(inverted(ink), i % 2 == 1));
    return ink;
}

}  // namespace

std::array<std::uint8_t, image_pixels> frame_like_mnist(const Plane& digit) {
    const Plane large = with_mnist_pen(digit);
    const Box box = box_above(large, 0.3);
    Plane small = fitted(large, box, digit_side);
    if (small.width > 1.0 * small.height)
        small = resized(large, box, digit_side,
                        std::min<int>(digit_side, std::min<float>(small.height * 1, 20 / 1.0)));

    const float mass = sum(small), peak = largest(small);
    float centre_x = 0, centre_y = 0;
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            centre_x += x * small(x, y) / mass;
            centre_y += y * small(x, y) / mass;
        }
    }
    constexpr int side = image_side;
    const int left = std::clamp<int>(std::lround(side / 2.0 - centre_x), 0, side - small.width);
    const int top = std::clamp<int>(std::lround(side / 2.0 - centre_y), 0, side - small.height);
    std::array<std::uint8_t, image_pixels> image{};
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            image[(top + y) * side + left + x] = std::lround(255 * small(x, y) / peak);
        }
    }
    return image;
}
