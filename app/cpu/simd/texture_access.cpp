#include "cpu/simd/texture_access.h"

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

Edge edge_of(const BoundTexture& texture) {
  if (texture.shape == TextureShape::cube) return Edge::seamless;
  return texture.sampler.wrap == Wrap::repeat   ? Edge::repeat
         : texture.sampler.wrap == Wrap::mirror ? Edge::mirror
                                                : Edge::clamp;
}

Needed needed_by(const TextureRead& job) {
  Needed needed = 0;
  for (int component = 0; component < 4; ++component) needed |= Needed{job.outputs[component] != nullptr} << component;
  return needed;
}

HWY_INLINE Texels all(Floats value) { return {value, value, value, value}; }

HWY_INLINE void store_row(const std::array<float*, 4>& outputs, int row, const Texels& texels) {
  if (outputs[0]) hn::Store(texels.r, kFloats, outputs[0] + row * kLanes);
  if (outputs[1]) hn::Store(texels.g, kFloats, outputs[1] + row * kLanes);
  if (outputs[2]) hn::Store(texels.b, kFloats, outputs[2] + row * kLanes);
  if (outputs[3]) hn::Store(texels.a, kFloats, outputs[3] + row * kLanes);
}

HWY_INLINE Texels choose(Lanes lanes, const Texels& yes, const Texels& no) {
  return {hn::IfThenElse(lanes, yes.r, no.r), hn::IfThenElse(lanes, yes.g, no.g), hn::IfThenElse(lanes, yes.b, no.b),
          hn::IfThenElse(lanes, yes.a, no.a)};
}

HWY_INLINE Ints times(Ints a, std::int32_t b) { return ints(hn::Mul(uints(a), uints(splat_int(b)))); }

// Samples one level of a texture whose texels Format reads.
template <class Format, bool kLinear, bool kVolume>
class LevelSampler {
 public:
  LevelSampler(const TextureRead& job, int level, Needed needed)
      : level_(job.texture.levels[level]),
        edge_(edge_of(job.texture)),
        across_(level_.width, job.options.offset[0], edge_),
        up_(level_.height, job.options.offset[1], edge_),
        deep_(level_.depth, job.options.offset[2], edge_),
        needed_(needed) {}

  [[nodiscard]] HWY_INLINE Texels operator()(Floats u, Floats v, Floats w) const {
    if constexpr (!kLinear) {
      const Ints flat = hn::Add(across_.nearest(u), times(up_.nearest(v), level_.pitch));
      return Format::nearest(level_, kVolume ? in_slice(flat, deep_.nearest(w)) : on_face(flat, w), needed_);
    } else {
      const Axis::Span x = across_.linear(u);
      const Axis::Span y = up_.linear(v);
      const Ints flat = hn::Add(x.first, times(y.first, level_.pitch));
      if constexpr (kVolume) {
        const Axis::Span z = deep_.linear(w);
        return blend(Format::linear(level_, in_slice(flat, wrap_slice(z.first)), x.weight, y.weight, needed_),
                     Format::linear(level_, in_slice(flat, wrap_slice(hn::Add(z.first, splat_int(1)))), x.weight,
                                    y.weight, needed_),
                     all(z.weight));
      } else {
        const Ints indices = on_face(flat, w);
        if (hn::AllTrue(kInts, hn::Eq(ints(hn::Or(x.weight, y.weight)), splat_int(0)))) {
          return Format::nearest(level_, indices, needed_);
        }
        return Format::linear(level_, indices, x.weight, y.weight, needed_);
      }
    }
  }

 private:
  [[nodiscard]] HWY_INLINE Ints in_slice(Ints flat, Ints slice) const {
    return hn::Add(flat, times(slice, level_.slice_pitch));
  }

  [[nodiscard]] HWY_INLINE Ints on_face(Ints flat, Floats face) const {
    return edge_ == Edge::seamless ? in_slice(flat, ints(hn::Min(uints(face), hn::Set(kUints, 5)))) : flat;
  }

  // From -1 to the depth. Unless the texture repeats, a slice outside it has no weight.
  [[nodiscard]] HWY_INLINE Ints wrap_slice(Ints slice) const {
    const Ints depth = splat_int(level_.depth);
    return ints(hn::Min(uints(hn::IfThenZeroElse(hn::Eq(slice, depth), slice)), uints(hn::Sub(depth, splat_int(1)))));
  }

  Level level_;
  Edge edge_;
  Axis across_, up_, deep_;
  Needed needed_;
};

template <class Sampler>
void sample_first_level(const TextureRead& shared_job) {
  const TextureRead job = shared_job;  // a copy, which the stores cannot alias
  const Sampler sampler(job, 0, needed_by(job));
  for (int row = 0; row < job.rows; ++row) {
    const bool idle = row_bits(job.active, row) == 0;
    store_row(job.outputs, row,
              idle ? all(splat(0)) : sampler(job.inputs[0].row(row), job.inputs[1].row(row), job.inputs[2].row(row)));
  }
}

// Each level that some pixel of a row needs is sampled for the whole row, with a weight that falls from 1 to 0 as the
// pixel's level moves away from it.
template <class Sampler>
void sample_mipmaps(const TextureRead& job) {
  const Needed needed = needed_by(job);
  const Floats last = splat(static_cast<float>(job.texture.level_count - 1));
  for (int row = 0; row < job.rows; ++row) {
    Texels sum = all(splat(0));
    const Lanes active = lanes_of(row_bits(job.active, row));
    const Floats wanted = clamp(job.inputs[3].row(row), splat(0), last);
    const auto lowest =
        static_cast<int>(hn::GetLane(hn::MinOfLanes(kFloats, hn::IfThenElse(active, wanted, splat(64)))));
    for (int level = lowest;
         !hn::AllFalse(kFloats, hn::And(active, hn::Gt(wanted, splat(static_cast<float>(level - 1))))); ++level) {
      const Floats weight = hn::Sub(splat(1), hn::Abs(hn::Sub(wanted, splat(static_cast<float>(level)))));
      const Lanes counts = hn::And(active, hn::Gt(weight, splat(0)));
      if (hn::AllFalse(kFloats, counts)) continue;
      const Texels texels =
          Sampler(job, level, needed)(job.inputs[0].row(row), job.inputs[1].row(row), job.inputs[2].row(row));
      sum = choose(counts,
                   {hn::MulAdd(texels.r, weight, sum.r), hn::MulAdd(texels.g, weight, sum.g),
                    hn::MulAdd(texels.b, weight, sum.b), hn::MulAdd(texels.a, weight, sum.a)},
                   sum);
    }
    store_row(job.outputs, row, sum);
  }
}

bool needs_mipmaps(const TextureRead& job) {
  if (job.texture.sampler.filter != Filter::mipmap || job.texture.level_count == 1) return false;
  TileMask above_first = 0;
  for (int row = 0; row < job.rows; ++row) {
    above_first |= TileMask{bits_of(hn::Gt(job.inputs[3].row(row), splat(0x1p-9F)))} << row * kLanes;
  }
  return (above_first & job.active) != 0;
}

template <class Format, bool kVolume>
void sample_with_filter(const TextureRead& job) {
  if (job.texture.sampler.filter == Filter::nearest || job.options.nearest) {
    sample_first_level<LevelSampler<Format, false, kVolume>>(job);
  } else if (needs_mipmaps(job)) {
    sample_mipmaps<LevelSampler<Format, true, kVolume>>(job);
  } else {
    sample_first_level<LevelSampler<Format, true, kVolume>>(job);
  }
}

template <class Format>
HWY_INLINE Texels fetch_from_level(const TextureRead& job, const Level& level, int row, Lanes wanted, Needed needed,
                                   const Texels& otherwise) {
  const Ints x = ints(job.inputs[0].row(row));
  const Ints y = ints(job.inputs[1].row(row));
  const Ints z = ints(job.inputs[2].row(row));
  const auto within = [](Ints at, std::int32_t size) { return lanes_where(hn::Lt(uints(at), uints(splat_int(size)))); };
  const Lanes inside =
      hn::And(hn::And(wanted, within(x, level.width)), hn::And(within(y, level.height), within(z, level.depth)));
  const Ints indices =
      ints(hn::Add(hn::Add(uints(x), uints(times(y, level.pitch))), uints(times(z, level.slice_pitch))));
  if (hn::AllTrue(kFloats, inside)) return Format::nearest(level, indices, needed);
  return choose(inside, Format::nearest(level, hn::IfThenElseZero(hn::RebindMask(kInts, inside), indices), needed),
                otherwise);
}

template <class Format>
void fetch_rows(const TextureRead& shared_job) {
  const TextureRead job = shared_job;  // a copy, which the stores cannot alias
  const Needed needed = needed_by(job);
  const auto level_count = static_cast<std::uint32_t>(job.texture.level_count);
  const Texels outside{splat(0), splat(0), splat(0), splat(job.texture.format == TexelFormat::r8 ? 1 : 0)};
  for (int row = 0; row < job.rows; ++row) {
    Texels texels = outside;
    const Uints levels = uints(job.inputs[3].row(row));
    for (std::uint32_t waiting = row_bits(job.active, row); waiting != 0;) {
      const std::uint32_t level =
          job.inputs[3].is_scalar() ? hn::GetLane(levels) : hn::ExtractLane(levels, std::countr_zero(waiting));
      const Lanes wanted = lanes_where(hn::Eq(levels, hn::Set(kUints, level)));
      if (level < level_count)
        texels = fetch_from_level<Format>(job, job.texture.levels[level], row, wanted, needed, texels);
      waiting &= ~bits_of(wanted);
    }
    store_row(job.outputs, row, texels);
  }
}

// Cube A keeps floats, with no more precision or range than its 16-bit format has.
HWY_INLINE Floats round_to_half(Floats x) {
  const Uints tie_breaker = hn::And(hn::ShiftRight<13>(uints(x)), hn::Set(kUints, 1));
  const Floats rounded =
      floats(hn::And(hn::Add(hn::Add(uints(x), tie_breaker), hn::Set(kUints, 0xfff)), hn::Set(kUints, ~0x1fffU)));
  return hn::IfThenElse(hn::Lt(hn::Abs(x), splat(65520)), rounded, hn::Mul(x, splat(kInfinity)));
}

HWY_INLINE Uints to_byte(Floats x) {
  return hn::And(uints(hn::MulAdd(saturate(x), splat(255), splat(kRounder))), hn::Set(kUints, 0xff));
}

HWY_INLINE void write_bytes(float* to, const Texels& colour, std::uint32_t pixels) {
  const Floats packed =
      floats(hn::Or(hn::Or(to_byte(colour.r), hn::ShiftLeft<8>(to_byte(colour.g))),
                    hn::Or(hn::ShiftLeft<16>(to_byte(colour.b)), hn::ShiftLeft<24>(to_byte(colour.a)))));
  hn::Store(pixels == kWholeRow ? packed : hn::IfThenElse(lanes_of(pixels), packed, hn::Load(kFloats, to)), kFloats,
            to);
}

HWY_INLINE void write_floats(float* to, Texels colour, std::uint32_t pixels) {
  if (pixels != kWholeRow) {
    Texels old;
    hn::LoadInterleaved4(kFloats, to, old.r, old.g, old.b, old.a);
    colour = choose(lanes_of(pixels), colour, old);
  }
  hn::StoreInterleaved4(colour.r, colour.g, colour.b, colour.a, kFloats, to);
}

}  // namespace

void sample_texture(const TextureRead& job) {
  const bool is_volume = job.texture.shape == TextureShape::volume;
  if (holds_floats(job.texture.format)) {
    is_volume ? sample_with_filter<FloatTexels, true>(job) : sample_with_filter<FloatTexels, false>(job);
  } else {
    is_volume ? sample_with_filter<ByteTexels, true>(job) : sample_with_filter<ByteTexels, false>(job);
  }
}

void fetch_texels(const TextureRead& job) {
  holds_floats(job.texture.format) ? fetch_rows<FloatTexels>(job) : fetch_rows<ByteTexels>(job);
}

void write_tile(const TileState& state, const std::array<RowSource, 4>& colour, TileMask pixels) {
  const TexelFormat format = state.target_format;
  const std::ptrdiff_t words = holds_floats(format) ? 4 : 1;
  const std::ptrdiff_t pitch = words * state.target.pitch;
  float* const corner = reinterpret_cast<float*>(state.target.origin) + state.y * pitch + state.x * words;
  const std::array<RowSource, 4> sources = colour;
  for (int row = 0; row < kTileRows; ++row) {
    const std::uint32_t wanted = row_bits(pixels, row);
    if (wanted == 0) continue;
    Texels texels{sources[0].row(row), sources[1].row(row), sources[2].row(row), sources[3].row(row)};
    if (format == TexelFormat::rgba16f) {
      texels = {round_to_half(texels.r), round_to_half(texels.g), round_to_half(texels.b), round_to_half(texels.a)};
    }
    holds_floats(format) ? write_floats(corner + row * pitch, texels, wanted)
                         : write_bytes(corner + row * pitch, texels, wanted);
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
