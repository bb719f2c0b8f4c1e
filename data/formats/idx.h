// IDX, MNIST's own format: two zero bytes, a type, the number of dimensions, the size of each as
// four bytes (highest first), and then the values.
#pragma once

#include "data/formats/array.h"

ArrayHeader read_idx_header(Stream& stream);
