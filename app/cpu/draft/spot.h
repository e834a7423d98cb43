#pragma once

#include <cstdint>
#include <span>

namespace fragplay::cpu {

// A pixel, from the bottom left.
struct Spot {
  std::uint16_t x, y;
};

// Pixels that are shaded together, wherever they are.
struct SpotList {
  static constexpr std::size_t kLongest = 2048;

  std::span<const Spot> spots;
  // For a program that takes derivatives, each four spots are a quad, row by row, with its sides stretched to this.
  int quad_side = 1;
};

}  // namespace fragplay::cpu
