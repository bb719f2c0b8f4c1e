#include "matrix/groups.h"

#include "matrix/shape.h"

void for_each_group(std::size_t rows, std::size_t group_size,
                    const std::function<void(std::size_t first, std::size_t end)>& work) {
    constexpr std::size_t worth_a_thread = 1'000'000;
    const std::size_t groups = (rows + group_size - 1) / group_size;
    share_rows(groups, worth_a_thread, [&](std::size_t first, std::size_t last) {
        for (std::size_t top = first * group_size; top < last * group_size; top += group_size)
            work(top, std::min(top + group_size, rows));
    });
}

Matrix by_groups(std::size_t rows, std::size_t group_size, std::size_t columns,
                 const std::function<Matrix(std::size_t first, std::size_t end)>& work) {
    Storage result(rows, columns);
    Real* out = result.write();
    const std::size_t stride = result.stride();
    for_each_group(rows, group_size, [&](std::size_t first, std::size_t end) {
        const Storage part = work(first, end).storage.in_rows();
        if (part.rows() != end - first || part.columns() != columns)
            mismatch(shape_text(part.rows(), part.columns()), "in place of",
                     shape_text(end - first, columns), "each input row must give one output row");
        std::copy_n(part.data(), part.rows() * stride, out + first * stride);
    });
    return Matrix(std::move(result));
}
