#pragma once

#include "cpu/simd/kernels.h"

// Texels from scattered places. A gather instruction fetches one word for each lane; these load 16 bytes for each and
// then transpose, which is several times as fast for the same data.
namespace fragplay::cpu::FRAGPLAY_SIMD {

struct Texels {
  Floats r, g, b, a;
};

// Four vectors that hold 16 bytes for each lane: block j of part k belongs to lane 4j + k.
using Blocks = Texels;

class SpilledIndices {
 public:
  explicit SpilledIndices(Ints indices) {
    hn::Store(indices, kInts, lanes_);
    asm("" : "+m"(lanes_));  // plain loads are cheaper than the extractions that the compiler would choose
  }
  [[nodiscard]] std::ptrdiff_t operator[](int lane) const { return lanes_[lane]; }

 private:
  HWY_ALIGN std::int32_t lanes_[kLanes];
};

template <class Tag, class LoadBlock>
HWY_INLINE hn::Vec<Tag> join_blocks(Tag tag, int lane, const LoadBlock& load_block) {
  constexpr int kWidth = sizeof(hn::Vec<Tag>) / sizeof(float);
  if constexpr (kWidth == 4) {
    return load_block(lane);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, join_blocks(half, lane + kWidth / 2, load_block), join_blocks(half, lane, load_block));
  }
}

template <class LoadBlock>
HWY_INLINE Blocks load_blocks(const LoadBlock& load_block) {
  return {join_blocks(kFloats, 0, load_block), join_blocks(kFloats, 1, load_block), join_blocks(kFloats, 2, load_block),
          join_blocks(kFloats, 3, load_block)};
}

HWY_INLINE Texels transpose(const Blocks& parts) {
  const Floats low_01 = hn::InterleaveLower(kFloats, parts.r, parts.b);
  const Floats low_23 = hn::InterleaveLower(kFloats, parts.g, parts.a);
  const Floats high_01 = hn::InterleaveUpper(kFloats, parts.r, parts.b);
  const Floats high_23 = hn::InterleaveUpper(kFloats, parts.g, parts.a);
  return {hn::InterleaveLower(kFloats, low_01, low_23), hn::InterleaveUpper(kFloats, low_01, low_23),
          hn::InterleaveLower(kFloats, high_01, high_23), hn::InterleaveUpper(kFloats, high_01, high_23)};
}

HWY_INLINE Floats blend(Floats a, Floats b, Floats weight) { return hn::MulAdd(hn::Sub(b, a), weight, a); }

HWY_INLINE Texels blend(const Texels& a, const Texels& b, const Texels& weights) {
  return {blend(a.r, b.r, weights.r), blend(a.g, b.g, weights.g), blend(a.b, b.b, weights.b),
          blend(a.a, b.a, weights.a)};
}

HWY_INLINE bool are_consecutive(Ints indices) {
  return hn::AllTrue(kInts, hn::Eq(indices, hn::Add(splat_int(hn::GetLane(indices)), hn::Iota(kInts, 0))));
}

// Bit n is set if component n is needed.
using Needed = unsigned;

struct FloatTexels {
  static HWY_INLINE Blocks scattered(const float* origin, const SpilledIndices& indices) {
    return load_blocks([&](int lane) { return hn::Load(hn::FixedTag<float, 4>(), origin + 4 * indices[lane]); });
  }

  static HWY_INLINE Texels nearest(const Level& level, Ints indices, Needed /*needed*/) {
    const auto* origin = reinterpret_cast<const float*>(level.origin);
    if (!are_consecutive(indices)) return transpose(scattered(origin, SpilledIndices(indices)));
    Texels texels;
    hn::LoadInterleaved4(kFloats, origin + 4 * std::ptrdiff_t{hn::GetLane(indices)}, texels.r, texels.g, texels.b,
                         texels.a);
    return texels;
  }

  // Blending before the transposition leaves one of them to do instead of four.
  static HWY_INLINE Texels linear(const Level& level, Ints indices, Floats across, Floats up, Needed /*needed*/) {
    const auto for_blocks = [](Floats weight) {
      return Blocks{hn::Broadcast<0>(weight), hn::Broadcast<1>(weight), hn::Broadcast<2>(weight),
                    hn::Broadcast<3>(weight)};
    };
    const SpilledIndices spilled(indices);
    const Blocks weights = for_blocks(across);
    const auto* lower = reinterpret_cast<const float*>(level.origin);
    const float* upper = lower + 4 * std::ptrdiff_t{level.pitch};
    return transpose(blend(blend(scattered(lower, spilled), scattered(lower + 4, spilled), weights),
                           blend(scattered(upper, spilled), scattered(upper + 4, spilled), weights), for_blocks(up)));
  }
};

struct ByteTexels {
  template <int kComponent>
  static HWY_INLINE Floats byte_of(Floats packed) {
    const Uints shifted = hn::ShiftRight<8 * kComponent>(uints(packed));
    return hn::ConvertTo(kFloats, ints(kComponent == 3 ? shifted : hn::And(shifted, hn::Set(kUints, 0xff))));
  }

  // Calls compute.template operator()<n>() for the components that are needed.
  template <class Compute>
  static HWY_INLINE Texels unit_components(Needed needed, const Compute& compute) {
    const Floats zero = splat(0);
    const Floats scale = splat(1.0F / 255);
    return {needed & 1 ? hn::Mul(compute.template operator()<0>(), scale) : zero,
            needed & 2 ? hn::Mul(compute.template operator()<1>(), scale) : zero,
            needed & 4 ? hn::Mul(compute.template operator()<2>(), scale) : zero,
            needed & 8 ? hn::Mul(compute.template operator()<3>(), scale) : zero};
  }

  static HWY_INLINE Texels nearest(const Level& level, Ints indices, Needed needed) {
    const auto* origin = reinterpret_cast<const float*>(level.origin);
    const Floats packed = are_consecutive(indices) ? hn::LoadU(kFloats, origin + hn::GetLane(indices))
                                                   : hn::GatherIndex(kFloats, origin, indices);
    return unit_components(needed, [&]<int kComponent>() { return byte_of<kComponent>(packed); });
  }

  static HWY_INLINE Texels linear(const Level& level, Ints indices, Floats across, Floats up, Needed needed) {
    const SpilledIndices spilled(indices);
    const auto* lower = reinterpret_cast<const float*>(level.origin);
    const float* upper = lower + level.pitch;
    const Texels corners = transpose(load_blocks([&](int lane) {
      const hn::FixedTag<double, 2> pairs;
      const auto left = hn::Set(pairs, read<double>(lower + spilled[lane]));
      return hn::BitCast(hn::FixedTag<float, 4>(),
                         hn::InterleaveLower(pairs, left, hn::Set(pairs, read<double>(upper + spilled[lane]))));
    }));
    return unit_components(needed, [&]<int kComponent>() {
      return blend(blend(byte_of<kComponent>(corners.r), byte_of<kComponent>(corners.g), across),
                   blend(byte_of<kComponent>(corners.b), byte_of<kComponent>(corners.a), across), up);
    });
  }
};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
