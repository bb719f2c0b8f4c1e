// The steps of the preparation, in order. Each has a file of its own in this folder.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "data/digits.h"
#include "data/picture.h"
#include "data/plane.h"

// grey.cpp: part of a picture, from 0 for black to 1 for white, `shrink` times smaller each way.
Plane to_grey(const Picture& picture, const Box& part, int shrink);

// ink.cpp: how much darker than the paper around it each pixel is, from 0 to 1.
bool ink_is_light(const Plane& grey);
Plane find_ink(const Plane& grey);

// rules.cpp: the ink without the lines of ruled or squared paper.
Plane without_rules(const Plane& ink, const Plane& desk, float strongest);

// marks.cpp: the ink of the digit alone, 1 at its usual strength. Empty if no mark is like a digit.
std::optional<Plane> pick_digit(const Plane& ink);

// framing.cpp: the digit with MNIST's pen, size and position.
std::array<std::uint8_t, image_pixels> frame_like_mnist(const Plane& digit);
