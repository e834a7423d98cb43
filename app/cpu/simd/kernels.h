#pragma once

#include <limits>
#include <numbers>

#include "cpu/simd/vectors.h"

// The meaning of each arithmetic op. The polynomials are minimax fits, found by iteratively reweighted least squares at
// Chebyshev points; the errors given are those of the fit, before rounding.
namespace fragplay::cpu::FRAGPLAY_SIMD {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kHalfTurn = std::numbers::pi_v<float>;

// A long kernel stops in the middle, and is finished once all rows have come that far. A CPU looks ahead by only some
// 60 operations, so it would else overlap two or three rows, and wait.
template <class Rest>
struct Halfway {
  Floats value;
  Rest rest;
};

template <class Rest>
HWY_INLINE Halfway<Rest> then(Floats value, Rest rest) {
  return {settled(value), rest};
}

// These two take what any kernel gives.
template <class Result>
HWY_INLINE auto begun(Result result) {
  if constexpr (requires { result.rest; }) {
    return result;
  } else {
    return settled(floats(result));
  }
}

template <class Result>
HWY_INLINE Floats finished(Result result) {
  if constexpr (requires { result.rest; }) {
    return settled(result.rest(result.value));
  } else {
    return floats(result);
  }
}

HWY_INLINE Lanes is_nan(Floats x) { return hn::IsNaN(x); }

// hn::Min and hn::Max give their second operand if the first is NaN, on x86 and on ARM.
HWY_INLINE Floats clamp(Floats x, Floats least, Floats most) { return hn::Min(hn::Max(x, least), most); }

// A NaN loses. AVX-512 has an instruction for that, which Highway does not offer.
#if HWY_TARGET == HWY_AVX3
HWY_INLINE Floats lesser(Floats a, Floats b) { return Floats{_mm512_range_ps(a.raw, b.raw, 4)}; }
HWY_INLINE Floats greater(Floats a, Floats b) { return Floats{_mm512_range_ps(a.raw, b.raw, 5)}; }
#else
HWY_INLINE Floats lesser(Floats a, Floats b) { return hn::IfThenElse(is_nan(b), a, settled(hn::Min(a, b))); }
HWY_INLINE Floats greater(Floats a, Floats b) { return hn::IfThenElse(is_nan(b), a, settled(hn::Max(a, b))); }
#endif

HWY_INLINE Floats saturate(Floats x) { return clamp(x, splat(0), splat(1)); }
HWY_INLINE Floats sign_of(Floats x) {
  return hn::IfThenElseZero(hn::Gt(hn::Abs(x), splat(0)), hn::CopySignToAbs(splat(1), x));
}
HWY_INLINE Floats smooth(Floats t) { return hn::Mul(hn::Mul(t, t), hn::NegMulAdd(splat(2), t, splat(3))); }
HWY_INLINE Uints shift_count(Floats count) { return hn::And(uints(count), hn::Set(kUints, 31)); }

// x86 gives the second operand if either is NaN; ARM lets the NaN lose.
HWY_INLINE Floats clamp_keeping_nan(Floats x, float least, float most) {
  const Floats clamped = hn::Min(splat(most), hn::Max(splat(least), x));
  return HWY_ARCH_X86 ? clamped : hn::IfThenElse(is_nan(x), x, clamped);
}

// The lowest power's coefficient comes first.
template <class... Higher>
HWY_INLINE Floats polynomial(Floats x, float lowest, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return splat(lowest);
  } else {
    return hn::MulAdd(polynomial(x, higher...), x, splat(lowest));
  }
}

// The CPU's estimate and one step of Newton's method: within three units in the last place. At zero and infinity the
// residual is NaN; bounding it lets the estimate stand.
HWY_INLINE Floats near_reciprocal_sqrt(Floats x) {
  const Floats estimate = hn::ApproximateReciprocalSqrt(x);
  if constexpr (!HWY_ARCH_X86) return hn::Div(splat(1), hn::Sqrt(x));  // ARM's estimate has only 8 bits
  const Floats residual = hn::Min(hn::NegMulAdd(hn::Mul(x, estimate), estimate, splat(1)), splat(1));
  return hn::MulAdd(hn::Mul(estimate, splat(0.5F)), residual, estimate);
}

HWY_INLINE Floats near_sqrt(Floats x) {
  if constexpr (HWY_TARGET != HWY_AVX3 && HWY_TARGET != HWY_AVX2) return hn::Sqrt(x);
  const Floats estimate = hn::ApproximateReciprocalSqrt(x);
  const Floats root = hn::Mul(x, estimate);
  const Floats half_estimate = floats(hn::Sub(ints(estimate), splat_int(1 << 23)));
  // At zero and infinity the step gives NaN. This bound is exact there, NaN below zero, and else about twice the root.
  const Floats bound = floats(hn::Sub(ints(splat(kInfinity)), ints(estimate)));
  return hn::Min(hn::MulAdd(hn::NegMulAdd(root, root, x), half_estimate, root), bound);
}

// cos(2 pi turns). Absolute error 8e-7, never beyond 1, and exact at quarter turns.
HWY_INLINE auto cosine_of_turns(Floats turns) {
  return then(hn::Sub(splat(0.25F), hn::Abs(hn::Sub(turns, hn::Round(turns)))), [](Floats x) {
    return hn::Mul(x, polynomial(hn::MulSub(x, x, splat(0.0625F)), 4.0F, -32.0010986F, 68.0454025F, -70.8212738F));
  });
}

// sin(x - turns * pi), negated where bit 0 of `odd` is set. Absolute error 5e-8 within a quarter turn; the last
// coefficient is raised a little, so that the peak is 1 also without fused multiply-adds.
HWY_INLINE auto sine_near(Floats x, Floats turns, Uints odd) {
  if constexpr (HWY_NATIVE_FMA) {
    for (const float part : {kHalfTurn, -8.742278e-8F}) x = hn::NegMulAdd(turns, splat(part), x);
  } else {
    // Short pieces of pi, whose products are exact.
    for (const float part : {0x1.92p1F, 0x1.ep-11F, 0x1.b4p-15F, 1.509958e-7F})
      x = hn::NegMulAdd(turns, splat(part), x);
  }
  return then(hn::Xor(x, floats(hn::ShiftLeft<31>(odd))), [](Floats angle) {
    const Floats square = hn::Mul(angle, angle);
    const Floats tail = polynomial(square, -0.166666567F, 0.00833300501F, -0.000198057402F, 2.5988e-06F);
    return clamp_keeping_nan(hn::MulAdd(tail, hn::Mul(square, angle), angle), -1, 1);
  });
}

HWY_INLINE auto sine(Floats x) {
  const Floats rounded = hn::MulAdd(x, splat(1 / kHalfTurn), splat(kRounder));
  return sine_near(x, hn::Sub(rounded, splat(kRounder)), uints(rounded));
}

HWY_INLINE auto cosine(Floats x) {
  const Floats rounded = hn::Add(hn::MulAdd(x, splat(1 / kHalfTurn), splat(0.5F)), splat(kRounder));
  return sine_near(x, hn::Sub(hn::Sub(rounded, splat(kRounder)), splat(0.5F)), uints(rounded));
}

// Relative error 8e-8. The ends of the range make the bits of zero and of infinity.
HWY_INLINE auto exponential2(Floats x) {
  x = clamp_keeping_nan(x, -127, 128);
  const Floats whole = hn::Floor(x);
  const Floats scale = settled(floats(hn::ShiftLeft<23>(uints(hn::Add(whole, splat(kRounder + 127))))));
  return then(hn::Sub(x, whole), [scale](Floats f) {
    return hn::Mul(scale,
                   polynomial(f, 1.0F, 0.693151295F, 0.240164444F, 0.0557999127F, 0.00901702885F, 0.00186713063F));
  });
}

// Absolute error 3e-7, and exact at powers of two.
HWY_INLINE auto logarithm2(Floats x) {
  x = hn::Add(x, splat(0));  // -0 becomes +0
  const Ints root_half = ints(splat(0.70710678F));
  const Ints above = hn::Sub(ints(x), root_half);
  Floats significand = floats(hn::Add(hn::And(above, splat_int(0x7fffff)), root_half));
  // This term is lost in rounding, except that it is -infinity at zero and NaN below. The polynomial passes those on.
  significand = hn::MulAdd(hn::ApproximateReciprocalSqrt(x), splat(-1e-30F), significand);
  const Floats whole =
      settled(hn::IfThenElse(hn::Eq(x, splat(kInfinity)), x, hn::ConvertTo(kFloats, hn::ShiftRight<23>(above))));
  return then(hn::Sub(significand, splat(1)), [whole](Floats f) {
    const Floats slope = polynomial(f, 1.44269967F, -0.721375883F, 0.480465025F, -0.35896185F, 0.297262609F,
                                    -0.272698045F, 0.170634538F);
    return hn::MulAdd(slope, f, whole);
  });
}

// Anything to the power of 0 is 1, also 0: unset shininess is common.
HWY_INLINE auto power(Floats base, Floats exponent) {
  return exponential2(hn::IfThenZeroElse(hn::Eq(exponent, splat(0)), hn::Mul(finished(logarithm2(base)), exponent)));
}

// Absolute error 1e-7.
HWY_INLINE Floats arc_cosine(Floats x) {
  const Floats size = hn::Abs(x);
  const Floats angle = hn::Mul(hn::Sqrt(hn::Sub(splat(1), size)),
                               polynomial(size, kHalfTurn / 2, -0.21459423F, 0.0888658762F, -0.0493161678F,
                                          0.0279867649F, -0.0122030126F, 0.00267941621F));
  return hn::IfThenElse(hn::Lt(x, splat(0)), hn::Sub(splat(kHalfTurn), angle), angle);
}

// Absolute error 4e-7. It is 0 at the origin.
HWY_INLINE auto arc_tangent(Floats y, Floats x) {
  const Floats across = hn::Abs(x);
  const Floats up = hn::Abs(y);
  const Lanes steep = hn::Lt(across, up);
  const Floats longer =
      clamp_keeping_nan(hn::IfThenElse(steep, up, across), std::numeric_limits<float>::min(), kInfinity);
  const Floats ratio = hn::Div(hn::IfThenElse(steep, across, up), longer);
  // The angle from the nearest axis, with that axis's direction and the sense in which it turns from there.
  const Lanes left = hn::Lt(x, splat(0));
  const Floats below = hn::IfThenElseZero(hn::Lt(y, splat(0)), splat(-0.0F));
  const Floats axis =
      settled(hn::Xor(below, hn::IfThenElse(steep, splat(kHalfTurn / 2), hn::IfThenElseZero(left, splat(kHalfTurn)))));
  const Floats sense = hn::Xor(below, hn::IfThenElseZero(hn::Xor(steep, left), splat(-0.0F)));
  return then(hn::Xor(ratio, sense), [axis](Floats slope) {
    const Floats square = hn::Mul(slope, slope);
    const Floats tail =
        polynomial(square, -0.33325395F, 0.198618561F, -0.133988008F, 0.0821677819F, -0.0355198942F, 0.00737400958F);
    return hn::Add(axis, hn::MulAdd(tail, hn::Mul(square, slope), slope));
  });
}

// Saturates, and turns NaN into 0, as GPUs do.
HWY_INLINE Ints float_to_int(Floats x) { return hn::ConvertTo(kInts, hn::IfThenZeroElse(is_nan(x), x)); }

// A negative number wraps, as it would through an int.
HWY_INLINE Floats float_to_uint(Floats x) {
  const Lanes high = hn::Ge(x, splat(0x1p31F));
  const Ints low = float_to_int(hn::Sub(x, hn::IfThenElseZero(high, splat(0x1p31F))));
  return hn::Xor(floats(low), hn::IfThenElseZero(high, splat(-0.0F)));
}

HWY_INLINE Floats uint_to_float(Floats x) {
  const Floats high = hn::ConvertTo(kFloats, ints(hn::ShiftRight<16>(uints(x))));
  return hn::MulAdd(high, splat(65536), hn::ConvertTo(kFloats, hn::And(ints(x), splat_int(0xffff))));
}

HWY_INLINE Uints high_product(Uints a, Uints b) {
  const auto odd_lanes = [](Uints x) {
    return uints(hn::ShiftRight<32>(hn::BitCast(hn::ScalableTag<std::uint64_t>(), x)));
  };
  return hn::OddEven(uints(hn::MulEven(odd_lanes(a), odd_lanes(b))), odd_lanes(uints(hn::MulEven(a, b))));
}

// Doubles hold every quotient exactly enough. `bias` is 2^31 where the operands are unsigned and have their top bits
// flipped. Division by zero gives some number, and never traps.
HWY_INLINE Ints divide_as_doubles(Ints a, Ints b, double bias) {
  constexpr hn::Half<std::remove_const_t<decltype(kInts)>> kHalf;
  constexpr hn::ScalableTag<double> kDoubles;
  const auto divide = [&](auto dividend, auto divisor) {
    const auto shift = hn::Set(kDoubles, bias);
    const auto quotient =
        hn::Div(hn::Add(hn::PromoteTo(kDoubles, dividend), shift), hn::Add(hn::PromoteTo(kDoubles, divisor), shift));
    return hn::DemoteTo(kHalf, hn::Sub(hn::Trunc(quotient), shift));
  };
  return hn::Combine(kInts, divide(hn::UpperHalf(kHalf, a), hn::UpperHalf(kHalf, b)),
                     divide(hn::LowerHalf(kHalf, a), hn::LowerHalf(kHalf, b)));
}

HWY_INLINE Ints divide_signed(Floats a, Floats b) { return divide_as_doubles(ints(a), ints(b), 0); }

HWY_INLINE Floats divide_unsigned(Floats a, Floats b) {
  return hn::Neg(floats(divide_as_doubles(ints(hn::Neg(a)), ints(hn::Neg(b)), 0x1p31)));
}

// A comparison gives a mask, a long kernel stops halfway, and every other op gives a vector.
template <Op op>
HWY_INLINE auto apply([[maybe_unused]] Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] Floats c) {
#define FRAGPLAY_AS_KERNEL(name, arity, traits, cost, meaning) \
  if constexpr (op == Op::name) return meaning;
  FRAGPLAY_BASIC_OPS(FRAGPLAY_AS_KERNEL)
#undef FRAGPLAY_AS_KERNEL
  if constexpr (static_cast<int>(op) >= kBasicOpCount) {
    constexpr Fusion kFusion = kFusions[static_cast<int>(op) - kBasicOpCount];
    const Floats inner = floats(apply<kFusion.inner>(a, b, c));
    const Floats other = info(kFusion.inner).arity == 1 ? b : c;
    if constexpr (kFusion.position == 0) {
      return apply<kFusion.outer>(inner, other, c);
    } else if constexpr (kFusion.position == 1) {
      return apply<kFusion.outer>(other, inner, c);
    } else {
      return apply<kFusion.outer>(b, c, inner);
    }
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
