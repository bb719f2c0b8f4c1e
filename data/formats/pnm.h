// Reads Netpbm's PBM, PGM and PPM, written as text (P1 to P3) or as bytes (P4 to P6).
#pragma once

#include "data/formats/raster.h"

Picture read_pnm(Stream& file);
