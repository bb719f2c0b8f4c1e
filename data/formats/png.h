// Reads any PNG (RFC 2083). A palette becomes RGB, a transparent colour becomes alpha, and every
// depth becomes 8 bits. Gamma and colour profiles are not applied.
#pragma once

#include "data/formats/raster.h"

Picture read_png(Stream& file);
