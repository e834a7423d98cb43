#pragma once

#include <hwy/highway.h>

#include <cstring>
#include <type_traits>

#include "cpu/simd/machine.h"

// The files of this folder are compiled once for each SIMD target, with FRAGPLAY_SIMD naming its namespace.
namespace fragplay::cpu::FRAGPLAY_SIMD {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
inline constexpr FloatTag kFloats;
inline constexpr hn::ScalableTag<std::int32_t> kInts;
inline constexpr hn::ScalableTag<std::uint32_t> kUints;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<decltype(kInts)>;
using Uints = hn::Vec<decltype(kUints)>;
using Lanes = hn::Mask<FloatTag>;

inline constexpr int kLanes = sizeof(Floats) / sizeof(float);
inline constexpr int kTilePixels = kLanes * kTileRows;
inline constexpr std::uint32_t kWholeRow = (1U << kLanes) - 1;

// The active pixels of a tile, as handlers pass them on.
using TileMask = std::conditional_t<(kTilePixels > 64), __uint128_t, std::uint64_t>;

template <class T>
HWY_INLINE T read(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
HWY_INLINE void write(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

HWY_INLINE Floats splat(float number) { return hn::Set(kFloats, number); }
HWY_INLINE Ints splat_int(std::int32_t number) { return hn::Set(kInts, number); }

// hn::Iota() writes its lanes to memory one by one, at run time.
HWY_INLINE Ints lane_numbers() {
  HWY_ALIGN static constexpr std::int32_t kNumbers[kMostLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::Load(kInts, kNumbers);
}

// These three keep the bits.
template <class V>
HWY_INLINE Ints ints(V vector) {
  return hn::BitCast(kInts, vector);
}
template <class V>
HWY_INLINE Uints uints(V vector) {
  return hn::BitCast(kUints, vector);
}
template <class V>
HWY_INLINE Floats floats(V vector) {
  if constexpr (std::is_same_v<V, Floats> || std::is_same_v<V, Ints> || std::is_same_v<V, Uints>) {
    return hn::BitCast(kFloats, vector);
  } else {
    return hn::VecFromMask(kFloats, hn::RebindMask(kFloats, vector));
  }
}

// The same vector, but computed by this point. Left alone, GCC starts on all eight rows and finishes none, so that it
// runs out of registers; and it takes apart a minimum that feeds a blend.
HWY_INLINE Floats settled(Floats vector) {
#if HWY_ARCH_X86
  asm volatile("" : "+v"(vector.raw));
#else
  asm volatile("" : "+w"(vector.raw));
#endif
  return vector;
}

// From a comparison, or from a boolean.
template <class Condition>
HWY_INLINE Lanes lanes_where(Condition condition) {
  if constexpr (std::is_same_v<Condition, Floats>) {
    return hn::MaskFromVec(condition);
  } else {
    return hn::RebindMask(kFloats, condition);
  }
}

HWY_INLINE std::uint32_t bits_of(Lanes lanes) {
  std::uint8_t bytes[8];
  hn::StoreMaskBits(kFloats, lanes, bytes);
  return kLanes > 8 ? read<std::uint16_t>(bytes) : bytes[0];
}

// Of four rows, from the lowest bits up. AVX-512 and AVX2 can join masks before they leave their registers.
HWY_INLINE std::uint64_t bits_of(Lanes a, Lanes b, Lanes c, Lanes d) {
#if HWY_TARGET == HWY_AVX3
  return _mm512_kunpackd(_mm512_kunpackw(d.raw, c.raw), _mm512_kunpackw(b.raw, a.raw));
#elif HWY_TARGET == HWY_AVX2
  const auto narrow = [](Lanes low, Lanes high) {
    return _mm256_packs_epi32(ints(floats(low)).raw, ints(floats(high)).raw);
  };
  // Packing works on each half of a vector by itself.
  const __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(narrow(a, b), narrow(c, d)),
                                                    _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
#else
  return bits_of(a) | bits_of(b) << kLanes | bits_of(c) << 2 * kLanes | bits_of(d) << 3 * kLanes;
#endif
}

// A mask, row by row.
class RowBits {
 public:
  HWY_INLINE explicit RowBits(TileMask mask) {
    if constexpr (kLanes == kMostLanes) {
      write(rows_, mask);
    } else {
      HWY_UNROLL(8)
      for (int row = 0; row < kTileRows; ++row)
        rows_[row] = static_cast<std::uint32_t>(mask >> row * kLanes) & kWholeRow;
    }
  }
  [[nodiscard]] HWY_INLINE std::uint32_t operator[](int row) const { return rows_[row]; }

 private:
  std::uint16_t rows_[kTileRows];
};

HWY_INLINE Lanes lanes_of(std::uint32_t bits) {
  std::uint8_t bytes[8];
  write<std::uint64_t>(bytes, bits);
  return hn::LoadMaskBits(kFloats, bytes);
}

// Adding this to a float below 2^22 rounds it, and leaves the integer in the low bits.
inline constexpr float kRounder = 0x1.8p23F;

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
