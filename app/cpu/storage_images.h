#pragma once

#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// The work of an `access` instruction. It goes pixel by pixel, so it is the same for every SIMD target.
struct StorageAccess {
  const Level& image;
  Access kind;
  std::array<Offset, 4> operands;  // as tagged in the instruction
  Offset result;
};

// For those of a tile's pixels that are active and really drawn. Outside the image, it does nothing and gives zero.
void access_storage_image(const StorageAccess& access, std::byte* memory);

}  // namespace fragplay::cpu
