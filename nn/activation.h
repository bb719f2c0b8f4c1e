#pragma once

#include "matrix/matrix.h"

Matrix sigmoid(const Matrix& inputs);
Matrix sigmoid_slope(const Matrix& outputs);

Matrix relu(const Matrix& inputs);
Matrix relu_slope(const Matrix& outputs);
Matrix softmax(Matrix inputs);
