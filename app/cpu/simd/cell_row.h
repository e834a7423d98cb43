#pragma once

#include <array>
#include <cstdint>

// What the interpolation of a draft is given. See draft/drafter.h.
namespace fragplay::cpu {

// One of red, green and blue: a byte with this many more bits below it.
using Shade = std::int16_t;
inline constexpr int kShadeBits = 4;

// A row is worked on in runs of up to this many points, and so must be padded.
inline constexpr int kLongestRun = 16;

// Doubts are searched in square blocks, with a bit of a word for each.
inline constexpr int kBlockSide = 8;

// One row of a lattice's square cells. Each row of points is its reds, and `pitch` further on its greens, then its
// blues; it may be read two points beyond its ends.
struct CellRow {
  int number = 0;
  int length = 0;
  int pitch = 0;
  std::array<const Shade*, 4> corners{};  // the cells lie between the second and the third
  std::array<Shade*, 3> centres{};        // theirs is the second
  // How wrong each guess may be. For edges, first the cells' bottom ones and then their left ones.
  std::array<Shade*, 2> doubts{};

  // For edges: the two rows of the next lattice, or else of the picture, in rgba8.
  std::array<Shade*, 2> finer{};
  int finer_pitch = 0;
  std::array<std::uint8_t*, 2> texels{};
};

}  // namespace fragplay::cpu
