#pragma once

#include <algorithm>

#include "base/size.h"
#include "cpu/aligned_memory.h"
#include "cpu/simd/cell_row.h"

namespace fragplay::cpu {

// A square lattice of points with a few values each, laid out as CellRow wants.
class Lattice {
 public:
  static constexpr int kColours = 3;

  Lattice() = default;
  Lattice(Size size, int parts)
      : size_(size),
        parts_(parts),
        pitch_(static_cast<int>(round_up(size.width, 2 * kLongestRun)) + 2 * kLongestRun),
        memory_(sizeof(Shade) * (kLongestRun + std::size_t{1} * pitch_ * parts * size.height)) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int pitch() const { return pitch_; }
  // Beyond the first or the last, it is that one.
  [[nodiscard]] Shade* row(int y) const {
    return reinterpret_cast<Shade*>(memory_.data()) + kLongestRun +
           std::ptrdiff_t{std::clamp(y, 0, size_.height - 1)} * parts_ * pitch_;
  }

  // Ignores a point that the lattice does not have.
  void set(int x, int y, std::uint32_t rgba) const {
    if (x >= size_.width || y >= size_.height) return;
    Shade* const red = row(y) + x;
    for (int part = 0; part < kColours; ++part) {
      red[part * pitch_] = static_cast<Shade>((rgba >> 8 * part & 0xff) << kShadeBits);
    }
  }

  // Repeats the first and the last point of each row, for those who read beyond them.
  void extend_rows() const {
    for (int line = 0; line < parts_ * size_.height; ++line) {
      Shade* const first = row(0) + std::ptrdiff_t{line} * pitch_;
      Shade* const last = first + size_.width - 1;
      first[-1] = *first;
      last[1] = last[2] = *last;
    }
  }

 private:
  Size size_;
  int parts_ = 0;
  int pitch_ = 0;
  AlignedMemory memory_;
};

}  // namespace fragplay::cpu
