#pragma once

#include "matrix/matrix.h"

class Random;

Matrix random_mask(const Matrix& outputs, double dropout_rate, Random& random);
Matrix inverted_mask(const Matrix& outputs, double dropout_rate, Random& random);
