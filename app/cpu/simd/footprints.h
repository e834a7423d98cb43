#pragma once

#include <bit>

#include "cpu/simd/kernels.h"
#include "cpu/simd/texture_reads.h"

// From coordinates to texels. Whatever the coordinates, the texels are inside the level or its border.
namespace fragplay::cpu::FRAGPLAY_SIMD {

// Where the pixels of a tile fall on one level. All rows are located before any is read, so that the loads of one row
// need not wait for its arithmetic.
struct Footprints {
  HWY_ALIGN std::int32_t indices[kTilePixels];
  HWY_ALIGN std::int32_t far_indices[kTilePixels];  // in the next slice of a volume
  HWY_ALIGN float weights[3][kTilePixels];
};

// One bit for each row of a tile.
using RowSet = unsigned;

// There must be one.
template <class Visit>
HWY_INLINE void for_each_row(RowSet rows, const Visit& visit) {
  do {
    visit(std::countr_zero(rows));
  } while ((rows &= rows - 1) != 0);
}

HWY_INLINE Ints times(Ints a, std::int32_t b) { return ints(hn::Mul(uints(a), uints(splat_int(b)))); }

enum class Edge : std::uint8_t { clamp, repeat, mirror, seamless };

// Texel numbers come as the bits of their sums with kRounder; one subtraction mends a whole index.
template <Edge kEdge>
class Axis {
 public:
  struct Span {
    Ints first;
    Floats weight;  // of the texel after it
    Lanes has_weight;
  };

  HWY_INLINE Axis(int size, int offset)
      : size_(static_cast<float>(size)),
        shift_(offset == 0 ? 0 : static_cast<float>(offset) / size_),
        slack_(static_cast<float>(std::bit_ceil(static_cast<unsigned>(size))) * 0x1p-21F) {}

  [[nodiscard]] HWY_INLINE Ints nearest(Floats coordinate) const {
    const Floats texel = clamp(hn::Floor(hn::Mul(wrapped(coordinate), splat(size_))), splat(0), splat(size_ - 1));
    return ints(hn::Add(texel, splat(kRounder)));
  }

  // A coordinate that misses a texel's centre by no more than its own rounding hits it, as on a GPU, whose weights
  // have 8 bits. Shaders that keep data in a buffer depend on that.
  [[nodiscard]] HWY_INLINE Span linear(Floats coordinate) const {
    // Here the centre of texel n is at `centre` + n, just where rounding begins to give n.
    const float centre = slack_ - 0.5F;
    constexpr float kBorder = kEdge == Edge::repeat || kEdge == Edge::seamless ? 0.5F : 0;
    Floats position =
        hn::Max(hn::MulAdd(wrapped(coordinate), splat(size_), splat(centre - 0.5F)), splat(centre - kBorder));
    if constexpr (kEdge != Edge::repeat) position = hn::Min(position, splat(centre + (size_ - 1 + kBorder)));
    const Floats rounded = hn::Add(position, splat(kRounder));
    const Floats rest = hn::Sub(position, hn::Sub(rounded, splat(kRounder)));
    const Lanes has_weight = hn::Gt(rest, splat(centre + slack_));
    return {ints(rounded), hn::IfThenElseZero(has_weight, hn::Sub(rest, splat(centre))), has_weight};
  }

 private:
  [[nodiscard]] HWY_INLINE Floats wrapped(Floats coordinate) const {
    if constexpr (kEdge == Edge::seamless) return coordinate;
    coordinate = hn::Add(coordinate, splat(shift_));
    if constexpr (kEdge == Edge::repeat) return hn::Sub(coordinate, hn::Floor(coordinate));
    if constexpr (kEdge == Edge::clamp) return coordinate;
    return hn::Abs(hn::NegMulAdd(hn::Round(hn::Mul(coordinate, splat(0.5F))), splat(2), coordinate));
  }

  float size_, shift_, slack_;
};

// From -1 to the depth. Unless the texture repeats, a slice outside it has no weight.
HWY_INLINE Ints wrap_slice(Ints slice, int depth) {
  const Ints below_top = hn::IfThenZeroElse(hn::Eq(slice, splat_int(depth)), slice);
  return ints(hn::Min(uints(below_top), uints(splat_int(depth - 1))));
}

template <bool kLinear, TextureShape kShape, Edge kEdge>
HWY_NOINLINE bool locate_rows(const TextureRead& job, const Level& shared_level, RowSet rows, Footprints& found) {
  const Level level = shared_level;  // copies, which the stores cannot alias
  const std::array<RowSource, 4> inputs = job.inputs;
  const Axis<kEdge> across(level.width, job.options.offset[0]);
  const Axis<kEdge> up(level.height, job.options.offset[1]);
  const Axis<kEdge> deep(level.depth, job.options.offset[2]);
  const Ints rounder = ints(splat(kRounder));
  const Ints both_rounders = hn::Add(rounder, times(rounder, level.pitch));
  std::uint32_t blending = 0;
  for_each_row(rows, [&](int row) {
    Lanes has_weight = lanes_of(0);
    const auto first_on = [&](const Axis<kEdge>& axis, int number) {
      if constexpr (!kLinear) return axis.nearest(inputs[number].row(row));
      const auto span = axis.linear(inputs[number].row(row));
      hn::Store(span.weight, kFloats, found.weights[number] + row * kLanes);
      has_weight = number == 0 ? span.has_weight : hn::Or(has_weight, span.has_weight);
      return span.first;
    };
    const Ints column = hn::Sub(first_on(across, 0), both_rounders);
    const Ints flat = hn::Add(column, times(first_on(up, 1), level.pitch));
    const auto store_in = [&](Ints slice, std::int32_t* indices) {
      hn::Store(hn::Add(flat, times(slice, level.slice_pitch)), kInts, indices + row * kLanes);
    };
    if constexpr (kShape == TextureShape::volume) {
      const Ints slice = hn::Sub(first_on(deep, 2), rounder);
      store_in(wrap_slice(slice, level.depth), found.indices);
      store_in(wrap_slice(hn::Add(slice, splat_int(1)), level.depth), found.far_indices);
    } else if constexpr (kShape == TextureShape::cube) {
      store_in(ints(hn::Min(uints(inputs[2].row(row)), uints(splat_int(level.depth - 1)))), found.indices);
    } else {
      hn::Store(flat, kInts, found.indices + row * kLanes);
    }
    blending |= bits_of(has_weight) & job.active[row];
  });
  return blending != 0;
}

template <bool kLinear, TextureShape kShape>
HWY_INLINE bool locate_in_shape(const TextureRead& job, const Level& level, RowSet rows, Footprints& found) {
  switch (job.texture.sampler.wrap) {
    case Wrap::repeat: return locate_rows<kLinear, kShape, Edge::repeat>(job, level, rows, found);
    case Wrap::mirror: return locate_rows<kLinear, kShape, Edge::mirror>(job, level, rows, found);
    default: return locate_rows<kLinear, kShape, Edge::clamp>(job, level, rows, found);
  }
}

// Returns whether any active pixel needs more than one texel.
template <bool kLinear>
bool locate(const TextureRead& job, const Level& level, RowSet rows, Footprints& found) {
  switch (job.texture.shape) {
    case TextureShape::cube: return locate_rows<kLinear, TextureShape::cube, Edge::seamless>(job, level, rows, found);
    case TextureShape::volume: return locate_in_shape<kLinear, TextureShape::volume>(job, level, rows, found);
    default: return locate_in_shape<kLinear, TextureShape::flat>(job, level, rows, found);
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
