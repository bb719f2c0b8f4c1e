// Work on many rows, done a few at a time so that it stays in the cache, and on every core. The
// groups depend only on their size, so no result depends on the number of threads.
#pragma once

#include <functional>

#include "matrix/matrix.h"

void for_each_group(std::size_t rows, std::size_t group_size,
                    const std::function<void(std::size_t first, std::size_t end)>& work);

// Stacks what work(first, end) gives for each group of rows, which is `columns` wide.
Matrix by_groups(std::size_t rows, std::size_t group_size, std::size_t columns,
                 const std::function<Matrix(std::size_t first, std::size_t end)>& work);

// What ask(records) would give, a row for each record, for anything that has size() and slice().
template <class Records, class Ask>
Matrix ask_in_groups(const Records& records, std::size_t columns, const Ask& ask) {
    constexpr std::size_t group_size = 64;
    return by_groups(records.size(), group_size, columns,
                     [&](auto first, auto end) { return ask(slice(records, first, end)); });
}
