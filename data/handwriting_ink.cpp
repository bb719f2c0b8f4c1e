// Tells ink from paper. No one shade parts them, for paper in shadow can be darker than pencil in
// the light. Ink is what is narrow, and darker than the paper on both sides of it.
#include <cmath>

#include "data/handwriting_steps.h"
namespace {

// How far bare paper strays from its neighbourhood. Half of any picture or more is bare paper,
// but not all of that is clear of the strokes.
float grain_of(const Plane& grey) {
    Plane strays = grey - local_mean(grey, grey.box().longer_side() < 64 ? 1 : 3);
    for (float& value : strays.values) value = std::abs(value);
    return 4 * quantile(strays.values, 0.2);  // for Gaussian noise, its standard deviation
}

// local_max paints over whatever is dark and narrower than its window; local_min restores the rest.
// The picture is first continued outwards, so that a dark border counts as wide.
Plane bare_paper(const Plane& grey, int radius) {
    const Plane continued = cropped(grey, widened(grey.box(), radius));
    return cropped(local_min(local_max(continued, radius), radius),
                   {radius, radius, radius + grey.width, radius + grey.height});
}

// 1 where the "paper" is so much darker than in the middle that it must be what the sheet lies on.
Plane find_desk(Plane paper) {
    const float sheet = paper(paper.width / 2, paper.height / 2);
    for (float& value : paper.values) value = value < 0.5F * sheet ? 1 : 0;
    return local_max(paper, 2);
}

Plane narrow_part(const Plane& ink, int radius) {
    return ink - local_max(local_min(ink, radius), radius);
}

// The smallest window that keeps most of the sharply drawn ink.
int radius_of_pen(const Plane& ink, int widest) {
    const Plane sharpness = centre_weighted(edges(ink));
    const float all = sum(edges(ink) * sharpness);
    int radius = 2;
    while (radius < widest && sum(edges(narrow_part(ink, radius)) * sharpness) < 0.8F * all)
        radius *= 2;
    return radius;
}

}  // namespace

// Around the edge of a stroke there is more paper than ink. So each edge votes: is my neighbourhood
// lighter or darker than I am? The edge of a shadow has as much of both, and abstains.
bool ink_is_light(const Plane& grey) {
    const Plane around = local_mean(grey, std::max<int>(grey.box().longer_side() / 5, 4));
    Plane votes = local_mean(grey, 1) - around;
    const float rim = quantile({grey(0, 0), grey(grey.width - 1, 0), grey(0, grey.height - 1),
                                grey(grey.width - 1, grey.height - 1)},
                               0.5);
    votes = combined(votes, around, [&](float vote, float shade) {
        return vote + 0.05F * (0.4F - shade) + 0.1F * (shade - rim);
    });
    return sum(votes * centre_weighted(edges(grey))) > 0;
}

Plane find_ink(const Plane& grainy) {
    const int side = grainy.box().longer_side(), widest = std::max(side / 4, 2);
    const bool smooth = side >= 100 && grain_of(grainy) > 0.004F;
    const Plane grey = smooth ? local_mean(grainy, 1) : grainy;
    const float grain = 4 * grain_of(grey);

    const Plane paper = bare_paper(grey, widest);
    Plane ink = combined(grey, paper, [&](float shade, float bare) {
        return std::max(bare - shade - grain, 0.0F) / std::max(bare, 0.25F);
    });
    const Plane thin = narrow_part(ink, 2 + side / 100), desk = find_desk(paper);
    ink = (ink - (thin - without_rules(thin, desk, largest(ink)))) * inverted(desk);
    // A window that is wide enough for the pen, but no wider, leaves narrower shadows out as well.
    const int radius = 2 * radius_of_pen(ink, widest);
    return radius < widest ? narrow_part(ink, radius) : ink;
}
