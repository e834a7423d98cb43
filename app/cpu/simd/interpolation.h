#pragma once

#include "cpu/simd/cell_row.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {

// From the corners, guesses the cells' centres.
void guess_centres(const CellRow& row);
// From the corners and the centres, guesses the middles of the cells' edges. Together they are the next lattice.
void guess_edges(const CellRow& row);
// Which of a block's doubts reach the threshold, row by row from the lowest bit.
[[nodiscard]] std::uint64_t find_doubtful(const Shade* block, int pitch, int threshold);

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
