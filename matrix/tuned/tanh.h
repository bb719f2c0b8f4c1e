// std::tanh takes one number at a time, and as long as all the rest of a layer. This one can be
// vectorised, and differs from it only in the last digit.
#pragma once

#include <algorithm>
#include <cmath>

#include "matrix/tuned/storage.h"

// Lambert's continued fraction, multiplied out, gives tanh(x / 32) as top / (top + gap). The
// formula tanh(2a) = 2 tanh(a) / (1 + tanh(a)^2) then doubles the argument five times. With the gap
// kept apart, rounding cannot make the result waver as it nears 1.
inline Real tanh_by_doubling(Real x) {
    const Real a = std::min<Real>(std::abs(x), 20) / 32, s = a * a;  // beyond 20 it rounds to 1
    Real top = a * (1 + s * (Real{5} / 39 + s * (Real{2} / 715 + s * (Real{1} / 135135))));
    Real gap = 1 + s * (Real{6} / 13 + s * (Real{10} / 429 + s * (Real{4} / 19305))) - top;
    for (int doubling = 0; doubling < 5; ++doubling) {
        top *= 2 * (top + gap);
        gap *= gap;
    }
    return std::copysign(1 / (1 + gap / top), x);
}
