// Whatever the report does not draw comes from a stream of its own, leaving the report's as it is.
#pragma once

#include "nn/random.h"

enum class Purpose { shuffle, distortion, gradcheck, sample };

inline Random stream_for(Purpose purpose, std::uint32_t seed) {
    std::seed_seq seeds{seed, static_cast<std::uint32_t>(purpose)};
    return Random(seeds);
}

// Fisher and Yates's shuffle, as calls of swap(a, b).
template <class Swap>
void shuffle(std::size_t count, Random& random, const Swap& swap) {
    for (std::size_t left = count; left > 1; --left) swap(left - 1, random.below(left));
}
