#pragma once

#include "cpu/draft/doubt_census.h"
#include "cpu/draft/lattice.h"
#include "cpu/draft/spot.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// A square lattice of guessed pixels, of which the most doubtful are to be shaded.
struct Candidates {
  const Lattice* doubts = nullptr;  // its height is a multiple of kBlockSide
  Size size;
  int first_x = 0, first_y = 0, spacing = 0;  // in pixels
  bool in_quads = false;                      // four are then as doubtful as the worst of them

  // Counts every `stride`th of a row, once the rows of its quads are guessed.
  void count_row(int y, int stride, DoubtCensus& census) const;
  // Lists those of one block that reach the threshold, and returns the new end of the list.
  [[nodiscard]] Spot* pick(int block_x, int block_y, int threshold, const Machine& machine, Spot* end) const;
};

}  // namespace fragplay::cpu
