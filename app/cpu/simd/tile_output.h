#pragma once

#include "cpu/simd/row_source.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {

// Stores those pixels of a finished tile to the state's target.
void write_tile(const TileState& state, const std::array<RowSource, 4>& colour, TileMask pixels);

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
