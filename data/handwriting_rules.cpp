// Removes the lines of ruled and squared paper. A rule runs from one side of the picture to the
// other, though in a photo it may tilt and bend; a digit's strokes stop short.
#include "data/handwriting_steps.h"

namespace {

// For each pixel, the faintest ink on the best path to it from the top (step 1) or bottom (-1).
// A path may move sideways in every fourth row.
Plane path_strength(Plane ink, int step) {
    for (int done = 1; done < ink.height; ++done) {
        const int y = step > 0 ? done : ink.height - 1 - done;
        const int sideways = std::max(y, y - step) % 4 == 0 ? 1 : 0;
        for (int x = 0; x < ink.width; ++x) {
            const float best = std::max({ink.nearest(x - sideways, y - step), ink(x, y - step),
                                         ink.nearest(x + sideways, y - step)});
            ink(x, y) = std::min(ink(x, y), best);
        }
    }
    return ink;
}

Plane upright_rules(const Plane& ink) {
    const Plane bridged = local_max(ink, 1);
    return combined(path_strength(bridged, 1), path_strength(bridged, -1),
                    [](float a, float b) { return std::min(a, b); });
}

int count_upright(const Plane& rules, float strength) {
    int count = 0;
    for (int x = 0, y = rules.height / 2; x < rules.width; ++x) {
        if (rules(x, y) > strength && (x == 0 || rules(x - 1, y) <= strength)) ++count;
    }
    return count;
}

}  // namespace

Plane without_rules(const Plane& ink, const Plane& desk, float strongest) {
    const Plane passable = larger_of(ink, desk), sheet = inverted(local_max(desk, 1));
    const Plane upright = upright_rules(passable) * sheet;
    const Plane level = transposed(upright_rules(transposed(passable))) * sheet;
    const Plane rules = larger_of(upright, level);
    // A rule is stronger in most places than at its faintest. Where a stroke crosses, all is kept.
    const Plane rest = sheet * combined(ink, rules, [](float all, float rule) {
                           return std::clamp(3 * (all - 1.2F * rule), 0.0F, all);
                       });

    // In a tightly cropped picture, a 1 or the bar of a 7 also runs from side to side.
    const float strength = largest(rules);
    const int uprights = count_upright(upright, strength / 2);
    const int levels = count_upright(transposed(level), strength / 2);
    const bool are_faint = strength < 0.6F * strongest;
    const bool are_many = uprights + levels >= 3 && ink.box().longer_side() >= 64;
    const bool digit_is_clear =
        uprights == 0 && box_above(rest, strength / 2).height() < 0.6 * ink.height;
    return are_faint || are_many || digit_is_clear ? rest : ink * sheet;
}
