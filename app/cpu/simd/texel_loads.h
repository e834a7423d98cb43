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

HWY_INLINE bool are_consecutive(const std::int32_t* indices) {
  return hn::AllTrue(kInts, hn::Eq(hn::Load(kInts, indices), hn::Add(splat_int(*indices), lane_numbers())));
}

// The two formats read one row of a tile, and call take(component, function that computes it) for each component.

struct FloatTexels {
  static HWY_INLINE Blocks scattered(const float* origin, const std::int32_t* indices) {
    return load_blocks(
        [&](int lane) { return hn::Load(hn::FixedTag<float, 4>(), origin + 4 * std::ptrdiff_t{indices[lane]}); });
  }

  template <class Take>
  static HWY_INLINE void hand_over(const Texels& texels, const Take& take) {
    take(0, [&] { return texels.r; });
    take(1, [&] { return texels.g; });
    take(2, [&] { return texels.b; });
    take(3, [&] { return texels.a; });
  }

  template <class Take>
  static HWY_INLINE void nearest(const Level& level, const std::int32_t* indices, const Take& take) {
    const auto* origin = reinterpret_cast<const float*>(level.origin);
    if (!are_consecutive(indices)) return hand_over(transpose(scattered(origin, indices)), take);
    Texels texels;
    hn::LoadInterleaved4(kFloats, origin + 4 * std::ptrdiff_t{*indices}, texels.r, texels.g, texels.b, texels.a);
    hand_over(texels, take);
  }

  // Blending before the transposition leaves one of them to do instead of four.
  template <class Take>
  static HWY_INLINE void linear(const Level& level, const std::int32_t* indices, Floats across, Floats up,
                                const Take& take) {
    const auto* lower = reinterpret_cast<const float*>(level.origin);
    const float* upper = lower + 4 * std::ptrdiff_t{level.pitch};
    const auto part = [&]<int kPart>() {
      const auto corner = [&](const float* origin) {
        return join_blocks(kFloats, kPart, [&](int lane) {
          return hn::Load(hn::FixedTag<float, 4>(), origin + 4 * std::ptrdiff_t{indices[lane]});
        });
      };
      const Floats weight = hn::Broadcast<kPart>(across);
      return blend(blend(corner(lower), corner(lower + 4), weight), blend(corner(upper), corner(upper + 4), weight),
                   hn::Broadcast<kPart>(up));
    };
    hand_over(transpose({part.template operator()<0>(), part.template operator()<1>(), part.template operator()<2>(),
                         part.template operator()<3>()}),
              take);
  }
};

struct ByteTexels {
  template <int kComponent>
  static HWY_INLINE Floats byte_of(Floats packed) {
    const Uints shifted = hn::ShiftRight<8 * kComponent>(uints(packed));
    return hn::ConvertTo(kFloats, ints(kComponent == 3 ? shifted : hn::And(shifted, hn::Set(kUints, 0xff))));
  }

  template <class Take, class Compute>
  static HWY_INLINE void hand_over(const Take& take, const Compute& compute) {
    const Floats scale = splat(1.0F / 255);
    take(0, [&] { return hn::Mul(compute.template operator()<0>(), scale); });
    take(1, [&] { return hn::Mul(compute.template operator()<1>(), scale); });
    take(2, [&] { return hn::Mul(compute.template operator()<2>(), scale); });
    take(3, [&] { return hn::Mul(compute.template operator()<3>(), scale); });
  }

  template <class Take>
  static HWY_INLINE void nearest(const Level& level, const std::int32_t* indices, const Take& take) {
    const auto* origin = reinterpret_cast<const float*>(level.origin);
    const Floats packed = are_consecutive(indices) ? hn::LoadU(kFloats, origin + *indices)
                                                   : hn::GatherIndex(kFloats, origin, hn::Load(kInts, indices));
    hand_over(take, [&]<int kComponent>() { return byte_of<kComponent>(packed); });
  }

  template <class Take>
  static HWY_INLINE void linear(const Level& level, const std::int32_t* indices, Floats across, Floats up,
                                const Take& take) {
    const auto* lower = reinterpret_cast<const float*>(level.origin);
    const float* upper = lower + level.pitch;
    const Texels corners = transpose(load_blocks([&](int lane) {
      const hn::FixedTag<double, 2> pairs;
      const auto below = hn::Set(pairs, read<double>(lower + indices[lane]));
      return hn::BitCast(hn::FixedTag<float, 4>(),
                         hn::InterleaveLower(pairs, below, hn::Set(pairs, read<double>(upper + indices[lane]))));
    }));
    hand_over(take, [&]<int kComponent>() {
      return blend(blend(byte_of<kComponent>(corners.r), byte_of<kComponent>(corners.g), across),
                   blend(byte_of<kComponent>(corners.b), byte_of<kComponent>(corners.a), across), up);
    });
  }
};

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
