#include "cpu/simd/texture_reads.h"

#include "cpu/simd/footprints.h"
#include "cpu/simd/texel_loads.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

// Takes a component number and a function that computes it, which it calls only if the component is needed.
HWY_INLINE auto store_to(const std::array<float*, 4>& outputs, int row) {
  return [&outputs, row](int component, const auto& compute) {
    if (outputs[component]) hn::Store(compute(), kFloats, outputs[component] + row * kLanes);
  };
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
  if (!(is_nearest ? locate<false> : locate<true>)(job, level, rows, found)) {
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
    const Lanes active = lanes_of(job.active[row]);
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

HWY_INLINE RowSet rows_with_pixels(const RowBits& pixels) {
  RowSet rows = 0;
  HWY_UNROLL(8)
  for (int row = 0; row < kTileRows; ++row) rows |= RowSet{pixels[row] != 0} << row;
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
