#include "matrix/gradient.h"

#include <utility>

#include "matrix/shape.h"

Gradient::Gradient(Matrix errors, Transposed inputs)
    : own_left(std::move(errors)),
      both{own_left, inputs.original.row(0), inputs.original.rows(), inputs.original.rows()} {
    require_product({own_left.rows(), own_left.columns()},
                    {inputs.original.columns(), both.columns});
    if (inputs.original.columns() == 1) return;  // a single column can be read as a row, in place
    own_right = inputs;
    both.right = own_right.row(0);
    both.stride = own_right.stride();
}

Gradient::Gradient(Transposed inputs, const Matrix& errors)
    : both{inputs, errors.row(0), errors.columns(), errors.stride()} {
    require_product({both.left.rows, both.left.columns}, {errors.rows(), errors.columns()});
}

Matrix Gradient::to_matrix() const {
    Matrix matrix(both.left.rows, both.columns);
    both.for_each_row(0, matrix.rows(), [&](std::size_t r, Real scale, const Real* values) {
        for (std::size_t c = 0; c < matrix.columns(); ++c) matrix(r, c) = scale * values[c];
    });
    return matrix;
}
