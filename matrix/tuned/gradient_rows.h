// A gradient's rows as plain pointers, which a thread can take with it.
#pragma once

#include <algorithm>

#include "matrix/tuned/product.h"

struct GradientRows {
    Factor left;  // with no data, if `right` is the whole gradient
    Runs right;
    std::size_t stride;
    Real share;  // of each digit

    // Calls visit(r, scale, values) on rows first..last. Element (r, c) is scale * values[c].
    template <class Visit>
    void for_each(std::size_t first, std::size_t last, const Visit& visit) const {
        constexpr std::size_t block_rows = 64;
        const bool whole = left.data == nullptr, in_place = whole || left.columns.count == 1;
        Storage block = in_place ? Storage() : Storage(block_rows, right.length);
        for (std::size_t r = first; r < last; ++r) {
            const std::size_t in_block = (r - first) % block_rows;
            if (!in_place && in_block == 0)
                multiply(left.some_rows(r, std::min(r + block_rows, last)), right, block.write());
            visit(r, in_place && !whole ? left(r, 0) : share,
                  in_place ? right.data + (whole ? r * stride : 0)
                           : block.data() + in_block * stride);
        }
    }
};
