#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace fragplay::cpu {

// One bit for each pixel of a tile, row after row.
using Pixels = __uint128_t;

template <class Visit>
void for_each_pixel(Pixels pixels, Visit visit) {
  for (const int start : {0, 64}) {
    for (auto left = static_cast<std::uint64_t>(pixels >> start); left != 0; left &= left - 1)
      visit(start + std::countr_zero(left));
  }
}

}  // namespace fragplay::cpu
