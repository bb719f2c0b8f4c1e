// A core has one unit for square roots and divisions, and an optimizer keeps it busy while the
// multipliers stand idle. So they are given half of the roots, and arrive at the same numbers.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "matrix/tuned/storage.h"

// For a finite x of at least 0. Halving the exponent gives 1 / sqrt(x) to within 4%. A series
// mends that to 6 digits, and two of Newton's steps give the root to 12 digits and then to all.
inline double root_by_multiplying(double x) {
    auto guess = std::bit_cast<double>(0x5fe6eb50c7b537a9 - std::bit_cast<std::uint64_t>(x) / 2);
    const double miss = 1 - x * guess * guess;
    guess += guess * miss * (1.0 / 2 + miss * (3.0 / 8 + miss * (5.0 / 16 + miss * (35.0 / 128))));
    double root = x * guess, slope = guess / 2;
    const double correction = 0.5 - root * slope;
    root += root * correction;
    slope += slope * correction;
    return root + std::fma(-root, root, x) * slope;
}

// The compiler sees its value at each call in the loop below, and removes it. Were it not static,
// g++ 11 would leave it in, and that loop would not be vectorised.
static thread_local bool multipliers_turn = false;

static inline Real square_root(Real x) {
    return multipliers_turn ? root_by_multiplying(x) : std::sqrt(x);
}

// Calls work(i) for each i below `count`. Where that pays, it takes two at a time, and the
// first of them gets its square_root from the multipliers.
template <bool wanted, class Work>
static void for_each_sharing_roots(std::size_t count, const Work& work) {
    std::size_t done = 0;
    multipliers_turn = false;
#ifdef __FMA__
    // Of a row of wih. The distance must be fixed, or the loop would not be vectorised.
    constexpr std::size_t half = 784 / 2;
    if constexpr (wanted && !single_precision) {
        for (; done + 2 * half <= count; done += 2 * half) {
            for (std::size_t i = 0; i < half; ++i) {
                multipliers_turn = true;
                work(done + i);
                multipliers_turn = false;
                work(done + i + half);
            }
        }
    }
#endif
    for (; done < count; ++done) work(done);
}
