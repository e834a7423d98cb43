#include "cpu/ir/algebra.h"

#include <cmath>
#include <cstddef>

#include "cpu/ir/expression.h"
#include "demo/module_interface.h"

namespace fragplay::cpu {
namespace {

using Simpler = std::optional<Value>;

class Algebra {
 public:
  Algebra(Builder& builder, Value a, Value b, Value c) : ir_(builder), a_(a), b_(b), c_(c) {}

  Simpler simplify(Op op) {
    switch (op) {
      case Op::copy: return a_;
      case Op::add: return add();
      case Op::sub: return sub();
      case Op::mul: return mul();
      case Op::div: return div();
      case Op::pow: return pow();
      case Op::neg: return neg();
      case Op::abs: return is_never_negative(a_) ? a_ : without_sign(op);
      case Op::square:
      case Op::cos: return without_sign(op);
      case Op::min: return bound(Op::at_most, Op::max);
      case Op::max: return bound(Op::at_least, Op::min);
      case Op::at_most: return saturation(1, Op::at_least, 0);
      case Op::at_least: return is(a_, Op::saturate) && b_ == kZero ? Simpler(a_) : std::nullopt;
      case Op::saturate: return is(a_, Op::saturate) || is(a_, Op::smooth) ? Simpler(a_) : std::nullopt;
      case Op::floor: return is(a_, Op::floor) || is(a_, Op::from_int) ? Simpler(a_) : std::nullopt;
      case Op::lerp: return lerp();
      case Op::select: return select();
      case Op::bit_not: return is(a_, Op::bit_not) ? Simpler(arg(a_)) : std::nullopt;
      case Op::bit_and: return bit_and();
      case Op::bit_or: return bit_or();
      case Op::bit_xor: return b_ == kTrue ? ir_.op(Op::bit_not, a_) : unless_zero();
      case Op::and_not: return and_not();
      case Op::iadd: return iadd();
      case Op::isub: return isub();
      case Op::shl:
      case Op::shr:
      case Op::sar: return unless_zero();
      case Op::imul: return b_ == kZero ? kZero : by_power_of_two(Op::shl);
      case Op::udiv: return udiv();
      case Op::idiv: return idiv();
      case Op::imin: return is_frame_number(a_) && b_ == kZero ? Simpler(kZero) : std::nullopt;
      case Op::iequal: return a_ == b_ ? Simpler(kTrue) : std::nullopt;
      default: return std::nullopt;
    }
  }

 private:
  [[nodiscard]] bool is(Value value, Op op) const { return ir_[value].op == op; }
  [[nodiscard]] Value arg(Value value, int index = 0) const { return ir_[value].args[index]; }
  [[nodiscard]] bool equals(Value value, float number) const { return ir_.number(value) == number; }
  [[nodiscard]] bool are_opposite(Value x, Value y) const {
    return (is(x, Op::bit_not) && arg(x) == y) || (is(y, Op::bit_not) && arg(y) == x);
  }
  [[nodiscard]] bool is_never_negative(Value value) const {
    const Op op = ir_[value].op;
    return op == Op::abs || op == Op::square || op == Op::saturate || op == Op::smooth || op == Op::fract ||
           op == Op::exp2 || op == Op::sqrt || (op == Op::at_least && arg(value, 1) == kZero);
  }
  // Which is never negative. Shaders start loops at min(iFrame, 0) to keep a browser from unrolling them.
  [[nodiscard]] bool is_frame_number(Value value) const {
    return is(value, Op::uniform) && ir_[value].word() == offsetof(Uniforms, frame) / 4;
  }
  [[nodiscard]] Simpler unless_zero() const { return b_ == kZero ? Simpler(a_) : std::nullopt; }

  Simpler add() {
    if (equals(b_, 0)) return a_;
    if (is(b_, Op::neg) && !ir_.per_draw(b_)) return ir_.op(Op::sub, a_, arg(b_));
    if (is(a_, Op::neg) && !ir_.per_draw(a_)) return ir_.op(Op::sub, b_, arg(a_));
    return std::nullopt;
  }

  Simpler sub() {
    if (a_ == b_) return kZero;  // gives up NaN and infinity, as GPU drivers do
    if (equals(a_, 0)) return ir_.op(Op::neg, b_);
    // Additions commute, so they have more fused forms.
    if (is(b_, Op::neg) || ir_.bits(b_) || (ir_.per_draw(b_) && !ir_.per_draw(a_))) {
      return ir_.op(Op::add, a_, ir_.op(Op::neg, b_));
    }
    if (is(b_, Op::floor) && arg(b_) == a_) return ir_.op(Op::fract, a_);
    return std::nullopt;
  }

  Simpler mul() {
    if (equals(b_, 0)) return kZero;  // gives up NaN and infinity, as GPU drivers do
    if (equals(b_, 1)) return a_;
    if (equals(b_, -1)) return ir_.op(Op::neg, a_);
    if (a_ == b_) return ir_.op(Op::square, a_);
    if (ir_.per_draw(a_)) return std::nullopt;
    if (is(a_, Op::neg) && ir_.per_draw(b_)) return ir_.op(Op::mul, arg(a_), ir_.op(Op::neg, b_));
    // A negation on the outside is likely to vanish into an addition.
    if (is(a_, Op::neg)) return ir_.op(Op::neg, ir_.op(Op::mul, arg(a_), b_));
    if (is(b_, Op::neg) && !ir_.per_draw(b_)) return ir_.op(Op::neg, ir_.op(Op::mul, a_, arg(b_)));
    return std::nullopt;
  }

  Simpler div() {
    const std::optional<float> divisor = ir_.number(b_);
    int exponent = 0;
    if (divisor && std::abs(std::frexp(*divisor, &exponent)) == 0.5F && std::abs(exponent) < 126) {
      return ir_.op(Op::mul, a_, ir_.real(1 / *divisor));
    }
    return std::nullopt;
  }

  // Gives a number where the base is negative and the exponent is 1, 2, 3 or 4, as GPU drivers do.
  Simpler pow() {
    const float exponent = ir_.number(b_).value_or(-1);
    if (exponent == 0) return ir_.real(1);
    if (exponent == 0.5F) return ir_.op(Op::sqrt, a_);
    if (exponent == 1.5F) return ir_.op(Op::mul, ir_.op(Op::sqrt, a_), a_);
    if (!(exponent >= 1 && exponent <= 64) || exponent != std::floor(exponent)) return std::nullopt;
    const auto whole = static_cast<unsigned>(exponent);
    // Above 4 a negative base gives NaN, so that pow(dot(n, h), 32.) makes no second highlight on the far side.
    Value base = a_;
    if (whole > 4 && !is_never_negative(a_)) base = ir_.op(Op::bit_or, a_, ir_.op(Op::less, a_, kZero));
    Value result = base;
    for (unsigned bit = std::bit_floor(whole) >> 1; bit != 0; bit >>= 1) {
      result = ir_.op(Op::square, result);
      if (whole & bit) result = ir_.op(Op::mul, result, base);
    }
    return result;
  }

  Simpler neg() { return is(a_, Op::neg) ? Simpler(arg(a_)) : std::nullopt; }

  Simpler without_sign(Op op) {
    return is(a_, Op::neg) || is(a_, Op::abs) ? Simpler(ir_.op(op, arg(a_))) : std::nullopt;
  }

  Simpler bound(Op against_number, Op opposite) {
    if (a_ == b_) return a_;
    if (is(a_, Op::neg) && is(b_, Op::neg)) return ir_.op(Op::neg, ir_.op(opposite, arg(a_), arg(b_)));
    const std::optional<float> limit = ir_.number(b_);
    return limit && !std::isnan(*limit) ? Simpler(ir_.op(against_number, a_, b_)) : std::nullopt;
  }

  Simpler saturation(float limit, Op inner, float inner_limit) {
    if (!equals(b_, limit)) return std::nullopt;
    if (is(a_, Op::saturate) || is(a_, Op::smooth)) return a_;
    if (is(a_, inner) && equals(arg(a_, 1), inner_limit)) return ir_.op(Op::saturate, arg(a_));
    return std::nullopt;
  }

  Simpler lerp() {
    if (equals(c_, 0) || a_ == b_) return a_;  // these give up NaN and infinity in the other operands
    if (equals(c_, 1)) return b_;
    if (equals(a_, 0) || (ir_.per_draw(a_) && ir_.per_draw(b_))) {
      return ir_.op(Op::add, a_, ir_.op(Op::mul, ir_.op(Op::sub, b_, a_), c_));
    }
    return std::nullopt;
  }

  Simpler select() {
    if (a_ == kTrue || b_ == c_) return b_;
    if (a_ == kZero) return c_;
    if (is(a_, Op::bit_not)) return ir_.op(Op::select, arg(a_), c_, b_);
    if (is(a_, Op::less) && !ir_.per_draw(a_)) {
      // Gives up the NaN that the comparison would have let through.
      if (arg(a_, 0) == b_ && arg(a_, 1) == c_) return ir_.op(Op::min, b_, c_);
      if (arg(a_, 0) == c_ && arg(a_, 1) == b_) return ir_.op(Op::max, b_, c_);
    }
    if (c_ == kZero || c_ == a_) return ir_.op(Op::bit_and, a_, b_);
    if (b_ == kZero) return ir_.op(Op::and_not, c_, a_);
    if (b_ == kTrue || b_ == a_) return ir_.op(Op::bit_or, a_, c_);
    if (c_ == kTrue) return ir_.op(Op::bit_not, ir_.op(Op::and_not, a_, b_));
    return std::nullopt;
  }

  Simpler bit_and() {
    if (b_ == kTrue || a_ == b_) return a_;
    if (b_ == kZero || are_opposite(a_, b_)) return kZero;
    if (is(b_, Op::bit_not)) return ir_.op(Op::and_not, a_, arg(b_));
    if (is(a_, Op::bit_not)) return ir_.op(Op::and_not, b_, arg(a_));
    return std::nullopt;
  }

  Simpler bit_or() {
    if (b_ == kZero || a_ == b_) return a_;
    if (b_ == kTrue || are_opposite(a_, b_)) return kTrue;
    if (is(b_, Op::bit_not)) return ir_.op(Op::bit_not, ir_.op(Op::and_not, arg(b_), a_));
    if (is(a_, Op::bit_not)) return ir_.op(Op::bit_not, ir_.op(Op::and_not, arg(a_), b_));
    return std::nullopt;
  }

  Simpler and_not() {
    if (a_ == kZero || b_ == kTrue || a_ == b_) return kZero;
    if (a_ == kTrue) return ir_.op(Op::bit_not, b_);
    if (is(b_, Op::bit_not)) return ir_.op(Op::bit_and, a_, arg(b_));
    if (is(a_, Op::bit_not)) return ir_.op(Op::bit_not, ir_.op(Op::bit_or, arg(a_), b_));
    return unless_zero();
  }

  Simpler iadd() {
    if (ir_.bits(b_) && is(a_, Op::iadd) && ir_.bits(arg(a_, 1))) {
      return ir_.op(Op::iadd, arg(a_), ir_.op(Op::iadd, arg(a_, 1), b_));
    }
    return unless_zero();
  }

  Simpler isub() {
    if (a_ == b_) return kZero;
    const auto amount = ir_.bits(b_);
    return amount ? Simpler(ir_.op(Op::iadd, a_, ir_.constant(0U - *amount))) : std::nullopt;
  }

  Simpler by_power_of_two(Op shift) {
    const auto factor = ir_.bits(b_);
    if (!factor || !std::has_single_bit(*factor)) return std::nullopt;
    return ir_.op(shift, a_, ir_.constant(std::countr_zero(*factor)));
  }

  // After Granlund and Montgomery, "Division by Invariant Integers using Multiplication" (1994).
  Simpler udiv() {
    const std::uint64_t divisor = ir_.bits(b_).value_or(0);
    if (divisor == 0 || std::has_single_bit(divisor)) return by_power_of_two(Op::shr);
    const auto width = static_cast<std::uint32_t>(std::bit_width(divisor));
    const auto factor = static_cast<std::uint32_t>((((std::uint64_t{1} << width) - divisor) << 32) / divisor + 1);
    const Word dividend(ir_, a_);
    const Word high = dividend.apply(Op::mul_high, factor);
    return ((((dividend - high) >> 1U) + high) >> (width - 1)).value();
  }

  Simpler idiv() {
    const std::uint32_t divisor = ir_.bits(b_).value_or(0);
    if (divisor == 0 || divisor >> 31 != 0) return std::nullopt;
    const Word dividend(ir_, a_);
    const Word sign = dividend.apply(Op::sar, 31U);
    if (std::has_single_bit(divisor))
      return (dividend + (sign & (divisor - 1)))
          .apply(Op::sar, static_cast<std::uint32_t>(std::countr_zero(divisor)))
          .value();
    // A magnitude has only 31 bits, so its factor fits in 32.
    const auto shift = static_cast<std::uint32_t>(std::bit_width(divisor)) - 1;
    const auto factor = static_cast<std::uint32_t>((std::uint64_t{1} << (32 + shift)) / divisor + 1);
    const Word quotient = ((dividend ^ sign) - sign).apply(Op::mul_high, factor) >> shift;
    return ((quotient ^ sign) - sign).value();
  }

  Builder& ir_;
  Value a_, b_, c_;
};

}  // namespace

std::optional<Value> simplify_algebra(Builder& builder, Op op, Value a, Value b, Value c) {
  return Algebra(builder, a, b, c).simplify(op);
}

}  // namespace fragplay::cpu
