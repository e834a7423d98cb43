#pragma once

#include "cpu/simd/vectors.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {

// An operand that is a register or a scalar, whichever the instruction says.
class RowSource {
 public:
  RowSource(const std::byte* memory, Offset tagged_offset)
      : first_(reinterpret_cast<const float*>(memory + (tagged_offset & ~kScalarTag))),
        is_scalar_((tagged_offset & kScalarTag) != 0) {}

  [[nodiscard]] HWY_INLINE Floats row(int index) const {
    if (HWY_UNLIKELY(is_scalar_)) return splat(read<float>(first_));
    return hn::Load(kFloats, first_ + index * kLanes);
  }
  [[nodiscard]] bool is_scalar() const { return is_scalar_; }

 private:
  const float* first_;
  bool is_scalar_;
};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
