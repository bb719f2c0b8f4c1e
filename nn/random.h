// NumPy's random numbers: after numpy.random.seed(N) the report draws what Random(N) draws here.
// Only the engine comes from <random>, whose distributions differ from compiler to compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "matrix/matrix.h"

// Whatever the report does not draw comes from a stream of its own, leaving the report's as it is.
enum class Purpose { shuffle, distortion, gradcheck, sample };

class Random {
public:
    explicit Random(std::uint32_t seed) : engine(seed) {}
    Random(std::uint32_t seed, Purpose purpose);

    double uniform();              // at least 0, less than 1
    double normal();               // mean 0, standard deviation 1
    bool binomial(double chance);  // numpy.random.binomial(1, chance)
    std::size_t below(std::size_t limit);

    // numpy.random.normal(0, spread, (rows, columns))
    Matrix normal(double spread, std::size_t rows, std::size_t columns);

    // Fisher and Yates's shuffle, as calls of swap(a, b).
    template <class Swap>
    void shuffle(std::size_t count, const Swap& swap) {
        for (std::size_t left = count; left > 1; --left) swap(left - 1, below(left));
    }

private:
    std::mt19937 engine;
    std::optional<double> spare_normal;
};
