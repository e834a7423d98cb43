#include "cpu/translate/packing.h"

namespace fragplay::cpu {
namespace {

constexpr std::uint32_t kSignBit = 0x80000000;
constexpr std::uint32_t kExponentBits = 0x7f800000;
constexpr std::uint32_t kHalfInfinity = 0x7c00;
constexpr std::uint32_t kBiasDifference = (127 - 15) << 23;

float largest_field(unsigned width, bool is_signed) { return static_cast<float>((1U << (width - is_signed)) - 1); }

Real power_of_two(Word exponent) { return ((exponent + 127U) << 23U).as<Real>(); }

}  // namespace

Word to_half(Real number) {
  const Real size = number.abs();
  const Word bits = size.as<Word>();
  const Word normal = ((bits - kBiasDifference + 0xfffU + ((bits >> 13U) & 1U)) >> 13U).apply(Op::umin, kHalfInfinity);
  // Adding 0.5 leaves a multiple of 2^-24, rounded by the hardware, in the low bits.
  const Word subnormal = (size + 0.5F).as<Word>() - std::bit_cast<std::uint32_t>(0.5F);
  const Word not_a_number = ~number.equals(number) & 0x200U;
  return (size < 0x1p-14F).choose(subnormal, normal) | not_a_number | ((number.as<Word>() & kSignBit) >> 16U);
}

Real from_half(Word half) {
  const Word size = half & 0x7fffU;
  const Word normal = (size << 13U) + kBiasDifference;
  const Word subnormal = (size.apply<Real>(Op::from_int) * 0x1p-24F).as<Word>();
  const Word finite = size.below(0x400U).choose(subnormal, normal);
  return (size.below(kHalfInfinity).choose(finite, normal | kExponentBits) | ((half << 16U) & kSignBit)).as<Real>();
}

Word to_normalised(Real number, unsigned width, bool is_signed) {
  const Real scaled = number.max(is_signed ? -1.0F : 0.0F).min(1.0F) * largest_field(width, is_signed);
  return scaled.apply(Op::round).apply<Word>(Op::to_int) & ((1U << width) - 1);
}

Real from_normalised(Word field, unsigned width, bool is_signed) {
  const Word whole = is_signed ? (field << (32 - width)).apply(Op::sar, 32 - width) : field & ((1U << width) - 1);
  const Real number = whole.apply<Real>(Op::from_int) / largest_field(width, is_signed);
  return is_signed ? number.max(-1.0F) : number;
}

Real significand_of(Real number) {
  const Word scaled = (number.as<Word>() & ~kExponentBits) | std::bit_cast<std::uint32_t>(0.5F);
  return number.equals(0.0F).choose(number, scaled.as<Real>());
}

Word exponent_of(Real number) { return ~number.equals(0.0F) & (((number.as<Word>() & kExponentBits) >> 23U) - 126U); }

Real scale_by_power_of_two(Real number, Word exponent) {
  // In two steps, since the factor alone may be out of range when the product is not.
  const Word bounded = exponent.apply(Op::imax, -252U).apply(Op::imin, 254U);
  const Word half = bounded.apply(Op::sar, 1U);
  return number * power_of_two(half) * power_of_two(bounded - half);
}

Word highest_set_bit(Word bits) {
  // With the next bit cleared, the conversion cannot round up to the next power of two.
  const Word exponent = (bits & ~(bits >> 1U)).apply(Op::from_uint) >> 23U;
  return (exponent - 127U) | bits.equals(0U);
}

}  // namespace fragplay::cpu
