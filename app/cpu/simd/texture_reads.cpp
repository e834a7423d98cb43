#include "cpu/simd/texture_reads.h"

#include <bit>

#include "cpu/simd/texel_loads.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

enum class Edge : std::uint8_t { clamp, repeat, mirror, seamless };

// Turns a coordinate into texels of one level. Whatever the coordinate, they are inside the level or its border.
class Axis {
 public:
  struct Span {
    Ints first;
    Floats weight;  // of the texel after it
  };

  Axis(int size, int offset, Edge edge) : size_(static_cast<float>(size)), edge_(edge) {
    const bool uses_border = edge == Edge::repeat || edge == Edge::seamless;
    shift_ = offset == 0 ? 0 : static_cast<float>(offset) / size_;
    least_ = uses_border ? -0.5F : 0;
    most_ = size_ - (uses_border ? 0.5F : 1);
  }

  [[nodiscard]] HWY_INLINE Ints nearest(Floats coordinate) const {
    return small_whole_to_int(clamp(hn::Floor(hn::Mul(wrapped(coordinate), splat(size_))), splat(0), splat(size_ - 1)));
  }

  // A coordinate that misses a texel's centre by no more than its own rounding hits it, as on a GPU, whose weights
  // have 8 bits. Shaders that keep data in a buffer depend on that.
  [[nodiscard]] HWY_INLINE Span linear(Floats coordinate) const {
    const Floats position =
        clamp(hn::MulSub(wrapped(coordinate), splat(size_), splat(0.5F)), splat(least_), splat(most_));
    const Floats slack = splat(size_ * 0x1p-21F);
    const Floats whole = hn::Floor(hn::Add(position, slack));
    const Floats weight = hn::Sub(position, whole);
    return {small_whole_to_int(whole), hn::IfThenElseZero(hn::Gt(weight, slack), weight)};
  }

 private:
  [[nodiscard]] HWY_INLINE Floats wrapped(Floats coordinate) const {
    coordinate = hn::Add(coordinate, splat(shift_));
    if (edge_ == Edge::repeat) return hn::Sub(coordinate, hn::Floor(coordinate));
    if (edge_ != Edge::mirror) return coordinate;
    return hn::Abs(hn::NegMulAdd(hn::Round(hn::Mul(coordinate, splat(0.5F))), splat(2), coordinate));
  }

  float size_, shift_, least_, most_;
  Edge edge_;
};

Edge edge_of(Wrap wrap) {
  return wrap == Wrap::repeat ? Edge::repeat : wrap == Wrap::mirror ? Edge::mirror : Edge::clamp;
}

// Takes a component number and a function that computes it, which it calls only if the component is needed.
HWY_INLINE auto store_to(const std::array<float*, 4>& outputs, int row) {
  return [&outputs, row](int component, const auto& compute) {
    if (outputs[component]) hn::Store(compute(), kFloats, outputs[component] + row * kLanes);
  };
}

HWY_INLINE Ints times(Ints a, std::int32_t b) { return ints(hn::Mul(uints(a), uints(splat_int(b)))); }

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

// From -1 to the depth. Unless the texture repeats, a slice outside it has no weight.
HWY_INLINE Ints wrap_slice(Ints slice, int depth) {
  const Ints below_top = hn::IfThenZeroElse(hn::Eq(slice, splat_int(depth)), slice);
  return ints(hn::Min(uints(below_top), uints(splat_int(depth - 1))));
}

// Returns whether any pixel needs more than one texel.
template <bool kLinear, TextureShape kShape>
HWY_NOINLINE bool locate(const TextureRead& job, const Level& shared_level, RowSet rows, Footprints& found) {
  const Level level = shared_level;  // copies, which the stores cannot alias
  const std::array<RowSource, 4> inputs = job.inputs;
  const Edge edge = kShape == TextureShape::cube ? Edge::seamless : edge_of(job.texture.sampler.wrap);
  const Axis across(level.width, job.options.offset[0], edge);
  const Axis up(level.height, job.options.offset[1], edge);
  const Axis deep(level.depth, job.options.offset[2], edge);
  const TileMask active = job.active;
  Floats any_weight = splat(0);
  for_each_row(rows, [&](int row) {
    Floats row_weight = splat(0);
    const auto first_on = [&](const Axis& axis, int number) {
      if constexpr (!kLinear) return axis.nearest(inputs[number].row(row));
      const Axis::Span span = axis.linear(inputs[number].row(row));
      hn::Store(span.weight, kFloats, found.weights[number] + row * kLanes);
      row_weight = hn::Or(row_weight, span.weight);
      return span.first;
    };
    const Ints flat = hn::Add(first_on(across, 0), times(first_on(up, 1), level.pitch));
    const auto store_in = [&](Ints slice, std::int32_t* indices) {
      hn::Store(hn::Add(flat, times(slice, level.slice_pitch)), kInts, indices + row * kLanes);
    };
    if constexpr (kShape == TextureShape::volume) {
      const Ints slice = first_on(deep, 2);
      store_in(wrap_slice(slice, level.depth), found.indices);
      store_in(wrap_slice(hn::Add(slice, splat_int(1)), level.depth), found.far_indices);
    } else if constexpr (kShape == TextureShape::cube) {
      store_in(ints(hn::Min(uints(inputs[2].row(row)), uints(splat_int(level.depth - 1)))), found.indices);
    } else {
      hn::Store(flat, kInts, found.indices + row * kLanes);
    }
    any_weight = hn::Or(any_weight, hn::IfThenElseZero(lanes_of(row_bits(active, row)), row_weight));
  });
  return !hn::AllTrue(kInts, hn::Eq(ints(any_weight), splat_int(0)));
}

template <bool kLinear>
bool locate_in_shape(const TextureRead& job, const Level& level, RowSet rows, Footprints& found) {
  switch (job.texture.shape) {
    case TextureShape::cube: return locate<kLinear, TextureShape::cube>(job, level, rows, found);
    case TextureShape::volume: return locate<kLinear, TextureShape::volume>(job, level, rows, found);
    default: return locate<kLinear, TextureShape::flat>(job, level, rows, found);
  }
}

using Outputs = std::array<float*, 4>;

template <class Format>
HWY_NOINLINE void read_nearest(const Level& shared_level, const std::int32_t* indices, RowSet rows,
                               const Outputs& shared_outputs) {
  const Level level = shared_level;
  const Outputs outputs = shared_outputs;
  for_each_row(rows, [&](int row) { Format::nearest(level, indices + row * kLanes, store_to(outputs, row)); });
}

template <class Format>
HWY_NOINLINE void read_linear(const Level& shared_level, const std::int32_t* indices, const Footprints& found,
                              RowSet rows, const Outputs& shared_outputs) {
  const Level level = shared_level;
  const Outputs outputs = shared_outputs;
  for_each_row(rows, [&](int row) {
    Format::linear(level, indices + row * kLanes, hn::Load(kFloats, found.weights[0] + row * kLanes),
                   hn::Load(kFloats, found.weights[1] + row * kLanes), store_to(outputs, row));
  });
}

// Room for the components that a job needs.
class Scratch {
 public:
  explicit Scratch(const Outputs& needed) {
    for (int component = 0; component < 4; ++component)
      outputs_[component] = needed[component] ? values_[component] : nullptr;
  }
  [[nodiscard]] const Outputs& outputs() const { return outputs_; }

 private:
  HWY_ALIGN float values_[4][kTilePixels];
  Outputs outputs_;
};

// Replaces `to` with combine(to, from, offset of the row).
template <class Combine>
HWY_INLINE void combine_rows(const Outputs& to, const Outputs& from, RowSet rows, const Combine& combine) {
  for (int component = 0; component < 4; ++component) {
    float* const result = to[component];
    const float* const other = from[component];
    if (!result) continue;
    for_each_row(rows, [&](int row) {
      const int at = row * kLanes;
      hn::Store(combine(hn::Load(kFloats, result + at), hn::Load(kFloats, other + at), at), kFloats, result + at);
    });
  }
}

void zero_rows(const Outputs& outputs, RowSet rows) {
  combine_rows(outputs, outputs, rows, [](Floats /*to*/, Floats /*from*/, int /*at*/) { return splat(0); });
}

// The outputs may be the inputs' own registers.
template <class Format>
void sample_level(const TextureRead& job, int level_number, RowSet rows, const Outputs& outputs) {
  const Level& level = job.texture.levels[level_number];
  Footprints found;
  const bool is_nearest = job.texture.sampler.filter == Filter::nearest || job.options.nearest;
  if (!(is_nearest ? locate_in_shape<false> : locate_in_shape<true>)(job, level, rows, found)) {
    return read_nearest<Format>(level, found.indices, rows, outputs);
  }
  read_linear<Format>(level, found.indices, found, rows, outputs);
  if (job.texture.shape != TextureShape::volume) return;
  const Scratch far(outputs);
  read_linear<Format>(level, found.far_indices, found, rows, far.outputs());
  combine_rows(outputs, far.outputs(), rows, [&](Floats near, Floats other, int at) {
    return blend(near, other, hn::Load(kFloats, found.weights[2] + at));
  });
}

// Each level that some pixel of a row needs is sampled for the whole row, with a weight that falls from 1 to 0 as the
// pixel's level moves away from it.
template <class Format>
void sample_mipmaps(const TextureRead& job, RowSet rows) {
  HWY_ALIGN float wanted[kTilePixels];  // negative for an idle pixel
  constexpr float kIdle = -64;
  const Floats last = splat(static_cast<float>(job.texture.level_count - 1));
  Floats lowest = last;
  Floats highest = splat(0);
  for_each_row(rows, [&](int row) {
    const Lanes active = lanes_of(row_bits(job.active, row));
    // GPUs keep 8 bits of the fraction; so a level that is whole but for rounding is whole.
    const Floats exact = clamp(job.inputs[3].row(row), splat(0), last);
    const Floats level = hn::Sub(hn::Add(exact, splat(kRounder / 256)), splat(kRounder / 256));
    hn::Store(hn::IfThenElse(active, level, splat(kIdle)), kFloats, wanted + row * kLanes);
    lowest = hn::Min(lowest, hn::IfThenElse(active, level, last));
    highest = hn::Max(highest, hn::IfThenElseZero(active, level));
  });
  const auto first_level = static_cast<int>(hn::GetLane(hn::MinOfLanes(kFloats, lowest)));
  const auto last_level = static_cast<int>(hn::GetLane(hn::Ceil(hn::MaxOfLanes(kFloats, highest))));
  if (first_level >= last_level) return sample_level<Format>(job, last_level, rows, job.outputs);

  const Scratch sum(job.outputs);
  const Scratch part(job.outputs);
  zero_rows(sum.outputs(), rows);
  for (int level = first_level; level <= last_level; ++level) {
    const auto weight_at = [&](int at) {
      return hn::Sub(splat(1), hn::AbsDiff(hn::Load(kFloats, wanted + at), splat(static_cast<float>(level))));
    };
    RowSet needing = 0;
    for_each_row(rows, [&](int row) {
      needing |= RowSet{!hn::AllFalse(kFloats, hn::Gt(weight_at(row * kLanes), splat(0)))} << row;
    });
    if (needing == 0) continue;
    sample_level<Format>(job, level, needing, part.outputs());
    combine_rows(sum.outputs(), part.outputs(), needing, [&](Floats total, Floats texel, int at) {
      const Floats weight = weight_at(at);
      return hn::IfThenElse(hn::Gt(weight, splat(0)), hn::MulAdd(texel, weight, total), total);
    });
  }
  combine_rows(job.outputs, sum.outputs(), rows, [](Floats /*old*/, Floats total, int /*at*/) { return total; });
}

template <class Format>
void sample_rows(const TextureRead& job, RowSet rows) {
  const bool first_level_only = job.texture.sampler.filter != Filter::mipmap || job.options.nearest ||
                                (job.inputs[3].is_scalar() && hn::GetLane(job.inputs[3].row(0)) <= 0);
  first_level_only ? sample_level<Format>(job, 0, rows, job.outputs) : sample_mipmaps<Format>(job, rows);
}

template <class Format>
HWY_NOINLINE void fetch_level(const TextureRead& job, std::uint32_t level_number, RowSet rows, const Outputs& outputs) {
  const bool exists = level_number < static_cast<std::uint32_t>(job.texture.level_count);
  const Level level = exists ? job.texture.levels[level_number] : Level{job.texture.levels->origin};
  const std::array<RowSource, 4> inputs = job.inputs;
  HWY_ALIGN std::int32_t indices[kTilePixels];
  std::uint32_t inside_bits[kTileRows];
  RowSet partly_outside = 0;
  for_each_row(rows, [&](int row) {
    const auto within = [](Ints at, std::int32_t size) { return hn::Lt(uints(at), uints(splat_int(size))); };
    const Ints x = ints(inputs[0].row(row));
    const Ints y = ints(inputs[1].row(row));
    const Ints z = ints(inputs[2].row(row));
    const auto inside = hn::And(hn::And(within(x, level.width), within(y, level.height)), within(z, level.depth));
    const Uints index = hn::Add(hn::Add(uints(x), uints(times(y, level.pitch))), uints(times(z, level.slice_pitch)));
    hn::Store(ints(hn::IfThenElseZero(inside, index)), kInts, indices + row * kLanes);
    inside_bits[row] = bits_of(lanes_where(inside));
    partly_outside |= RowSet{inside_bits[row] != kWholeRow} << row;
  });
  read_nearest<Format>(level, indices, rows, outputs);
  for (int component = 0; partly_outside != 0 && component < 4; ++component) {
    const Floats outside = splat(component == 3 && job.texture.format == TexelFormat::r8 ? 1 : 0);
    combine_rows({outputs[component]}, {outputs[component]}, partly_outside,
                 [&](Floats texel, Floats /*same*/, int at) {
                   return hn::IfThenElse(lanes_of(inside_bits[at / kLanes]), texel, outside);
                 });
  }
}

template <class Format>
void fetch_rows(const TextureRead& job, RowSet rows) {
  const RowSource& levels = job.inputs[3];
  if (levels.is_scalar()) return fetch_level<Format>(job, hn::GetLane(uints(levels.row(0))), rows, job.outputs);
  // The first round, for a level that does not exist, leaves a result for the pixels that ask for such a one.
  const Scratch all(job.outputs);
  const Scratch part(job.outputs);
  fetch_level<Format>(job, ~0U, rows, all.outputs());
  for (int level = 0; level < job.texture.level_count; ++level) {
    const auto asking = [&](int row) { return lanes_where(hn::Eq(ints(levels.row(row)), splat_int(level))); };
    RowSet needing = 0;
    for_each_row(rows, [&](int row) { needing |= RowSet{!hn::AllFalse(kFloats, asking(row))} << row; });
    if (needing == 0) continue;
    fetch_level<Format>(job, level, needing, part.outputs());
    combine_rows(all.outputs(), part.outputs(), needing,
                 [&](Floats old, Floats texel, int at) { return hn::IfThenElse(asking(at / kLanes), texel, old); });
  }
  combine_rows(job.outputs, all.outputs(), rows, [](Floats /*old*/, Floats texel, int /*at*/) { return texel; });
}

RowSet rows_with_pixels(TileMask pixels) {
  RowSet rows = 0;
  for (int row = 0; row < kTileRows; ++row) rows |= RowSet{row_bits(pixels, row) != 0} << row;
  return rows;
}

}  // namespace

void sample_texture(const TextureRead& job) {
  (holds_floats(job.texture.format) ? sample_rows<FloatTexels> : sample_rows<ByteTexels>)(job,
                                                                                          rows_with_pixels(job.active));
}

void fetch_texels(const TextureRead& job) {
  (holds_floats(job.texture.format) ? fetch_rows<FloatTexels> : fetch_rows<ByteTexels>)(job,
                                                                                        rows_with_pixels(job.active));
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
