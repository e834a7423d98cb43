#pragma once

#include "cpu/ir/program.h"
#include "cpu/simd/vectors.h"

// Reading and writing textures, a tile at a time.
namespace fragplay::cpu::FRAGPLAY_SIMD {

// An operand that is a register or a scalar, whichever the instruction says.
class RowSource {
 public:
  RowSource(const std::byte* memory, std::uint32_t tagged_offset)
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

struct TextureRead {
  const BoundTexture& texture;
  std::array<RowSource, 4> inputs;  // as in the IR
  std::array<float*, 4> outputs;    // null for a component that is not needed
  SampleOptions options;
  TileMask active;  // a row with none of them is left as it is
};

void sample_texture(const TextureRead& job);
void fetch_texels(const TextureRead& job);

void write_tile(const TileState& state, const std::array<RowSource, 4>& colour, TileMask pixels);

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
