#include "data/handwriting.h"

#include "data/handwriting_steps.h"

namespace {

// Plenty for a digit that ends up 20 pixels tall. Only the shrinking sees every pixel of a photo.
constexpr int working_side = 512;

int shrink_for(const Box& part) {
    return (part.longer_side() + working_side - 1) / working_side;
}

}  // namespace

std::optional<std::array<std::uint8_t, image_pixels>> prepare_digit(const Picture& picture) {
    const Box whole{0, 0, static_cast<int>(picture.width), static_cast<int>(picture.height)};
    const int shrink = shrink_for(whole);
    const Plane grey = to_grey(picture, whole, shrink);
    const auto digit_in = [](const Plane& view) {
        return pick_digit(find_ink(ink_is_light(view) ? inverted(view) : view));
    };
    std::optional<Plane> digit = digit_in(grey);
    if (!digit) return std::nullopt;

    // A digit that is small in its picture gets a second, closer look.
    const Box found = box_above(*digit, 0);
    if (4 * found.longer_side() < grey.box().longer_side()) {
        const Box near = widened(found, found.longer_side());
        const Box part = overlap(whole, {near.left * shrink, near.top * shrink, near.right * shrink,
                                         near.bottom * shrink});
        if (auto closer = digit_in(to_grey(picture, part, shrink_for(part)))) digit = closer;
    }
    return frame_like_mnist(*digit);
}
