#pragma once

#include "cpu/ir/builder.h"

// Lets a formula be written as one, instead of as nested calls of Builder::op().
namespace fragplay::cpu {

// A value of a program that is being built. Self is Real or Word; a plain Number stands for a constant.
template <class Self, class Number>
class Expression {
 public:
  // A second operand: an expression of the same kind, or a plain number.
  class Other {
   public:
    Other(const Self& expression) : value_(expression.value()) {}
    Other(Number number) : number_(number) {}
    [[nodiscard]] Value in(Builder& builder) const {
      return value_ ? *value_ : builder.constant(std::bit_cast<std::uint32_t>(number_));
    }

   private:
    std::optional<Value> value_;
    Number number_{};
  };

  Expression(Builder& builder, Value value) : builder_(&builder), value_(value) {}

  [[nodiscard]] Value value() const { return value_; }
  [[nodiscard]] Builder& builder() const { return *builder_; }
  // `other` as an expression of this program.
  [[nodiscard]] Self with(Other other) const { return Self(*builder_, other.in(*builder_)); }

  template <class Result = Self>
  [[nodiscard]] Result apply(Op op) const {
    return Result(*builder_, builder_->op(op, value_));
  }
  template <class Result = Self>
  [[nodiscard]] Result apply(Op op, Other other) const {
    return Result(*builder_, builder_->op(op, value_, other.in(*builder_)));
  }
  // The same bits.
  template <class Result>
  [[nodiscard]] Result as() const {
    return Result(*builder_, value_);
  }

 private:
  Builder* builder_;
  Value value_;
};

// An integer or a boolean.
struct Word : Expression<Word, std::uint32_t> {
  using Expression::Expression;

  Word operator+(Other other) const { return apply(Op::iadd, other); }
  Word operator-(Other other) const { return apply(Op::isub, other); }
  Word operator*(Other other) const { return apply(Op::imul, other); }
  Word operator&(Other other) const { return apply(Op::bit_and, other); }
  Word operator|(Other other) const { return apply(Op::bit_or, other); }
  Word operator^(Other other) const { return apply(Op::bit_xor, other); }
  Word operator<<(Other other) const { return apply(Op::shl, other); }
  Word operator>>(Other other) const { return apply(Op::shr, other); }
  Word operator~() const { return apply(Op::bit_not); }
  Word operator-() const { return with(0U) - *this; }
  [[nodiscard]] Word equals(Other other) const { return apply(Op::iequal, other); }
  [[nodiscard]] Word below(Other other) const { return apply(Op::uless, other); }
  [[nodiscard]] Word is_negative() const { return apply(Op::iless, 0U); }

  // Of a boolean.
  template <class Result>
  [[nodiscard]] Result choose(const Result& yes, Result::Other no) const {
    return Result(builder(), builder().op(Op::select, value(), yes.value(), no.in(builder())));
  }
};

struct Real : Expression<Real, float> {
  using Expression::Expression;

  Real operator+(Other other) const { return apply(Op::add, other); }
  Real operator-(Other other) const { return apply(Op::sub, other); }
  Real operator*(Other other) const { return apply(Op::mul, other); }
  Real operator/(Other other) const { return apply(Op::div, other); }
  Real operator-() const { return apply(Op::neg); }
  Word operator<(Other other) const { return apply<Word>(Op::less, other); }
  Word operator<=(Other other) const { return apply<Word>(Op::less_equal, other); }
  Word operator>(Other other) const { return with(other) < *this; }
  Word operator>=(Other other) const { return with(other) <= *this; }
  [[nodiscard]] Word equals(Other other) const { return apply<Word>(Op::equal, other); }

  [[nodiscard]] Real abs() const { return apply(Op::abs); }
  [[nodiscard]] Real sqrt() const { return apply(Op::sqrt); }
  [[nodiscard]] Real min(Other other) const { return apply(Op::min, other); }
  [[nodiscard]] Real max(Other other) const { return apply(Op::max, other); }
};

inline Real operator-(float a, const Real& b) { return b.with(a) - b; }
inline Real operator/(float a, const Real& b) { return b.with(a) / b; }

}  // namespace fragplay::cpu
