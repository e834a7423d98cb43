// The core instructions that work on each component alone.
#include <algorithm>
#include <limits>

#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"
#include "cpu/translate/packing.h"

namespace fragplay::cpu {
namespace {

// An instruction that is one op, perhaps with its operands swapped or its result inverted.
struct DirectForm {
  spv::Op opcode;
  Op op;
  bool swapped = false, inverted = false;
};

constexpr DirectForm kDirectForms[] = {
    {spv::OpFAdd, Op::add},
    {spv::OpFSub, Op::sub},
    {spv::OpFMul, Op::mul},
    {spv::OpVectorTimesScalar, Op::mul},
    {spv::OpMatrixTimesScalar, Op::mul},
    {spv::OpFDiv, Op::div},
    {spv::OpFNegate, Op::neg},
    {spv::OpSelect, Op::select},
    {spv::OpBitcast, Op::copy},
    {spv::OpConvertFToS, Op::to_int},
    {spv::OpConvertFToU, Op::to_uint},
    {spv::OpConvertSToF, Op::from_int},
    {spv::OpConvertUToF, Op::from_uint},
    {spv::OpIAdd, Op::iadd},
    {spv::OpISub, Op::isub},
    {spv::OpIMul, Op::imul},
    {spv::OpSDiv, Op::idiv},
    {spv::OpUDiv, Op::udiv},
    {spv::OpShiftLeftLogical, Op::shl},
    {spv::OpShiftRightLogical, Op::shr},
    {spv::OpShiftRightArithmetic, Op::sar},
    {spv::OpBitwiseAnd, Op::bit_and},
    {spv::OpBitwiseOr, Op::bit_or},
    {spv::OpBitwiseXor, Op::bit_xor},
    {spv::OpNot, Op::bit_not},
    {spv::OpLogicalAnd, Op::bit_and},
    {spv::OpLogicalOr, Op::bit_or},
    {spv::OpLogicalNot, Op::bit_not},
    {spv::OpLogicalNotEqual, Op::bit_xor},
    {spv::OpLogicalEqual, Op::bit_xor, false, true},
    {spv::OpIEqual, Op::iequal},
    {spv::OpINotEqual, Op::iequal, false, true},
    {spv::OpSLessThan, Op::iless},
    {spv::OpSGreaterThan, Op::iless, true},
    {spv::OpSLessThanEqual, Op::iless, true, true},
    {spv::OpSGreaterThanEqual, Op::iless, false, true},
    {spv::OpULessThan, Op::uless},
    {spv::OpUGreaterThan, Op::uless, true},
    {spv::OpULessThanEqual, Op::uless, true, true},
    {spv::OpUGreaterThanEqual, Op::uless, false, true},
    {spv::OpFOrdEqual, Op::equal},
    {spv::OpFUnordNotEqual, Op::equal, false, true},
    {spv::OpFOrdLessThan, Op::less},
    {spv::OpFOrdGreaterThan, Op::less, true},
    {spv::OpFOrdLessThanEqual, Op::less_equal},
    {spv::OpFOrdGreaterThanEqual, Op::less_equal, true},
    {spv::OpFUnordGreaterThanEqual, Op::less, false, true},
    {spv::OpFUnordLessThanEqual, Op::less, true, true},
    {spv::OpFUnordGreaterThan, Op::less_equal, false, true},
    {spv::OpFUnordLessThan, Op::less_equal, true, true},
};

Value apply_direct(Builder& ir, const DirectForm& form, const Components& in) {
  const Value result = in.apply(form.op, form.swapped);
  return form.inverted ? ir.op(Op::bit_not, result) : result;
}

Word low_bits(Word count) { return count.below(32U).choose((count.with(1U) << count) - 1U, ~0U); }

Word unsigned_remainder(Word a, Word b) {
  const auto divisor = b.builder().bits(b.value());
  return divisor && std::has_single_bit(*divisor) ? a & (*divisor - 1) : a - a.apply(Op::udiv, b) * b;
}

Word signed_remainder(Word a, Word b) { return a - a.apply(Op::idiv, b) * b; }

// With the sign of the divisor.
Word signed_modulus(Word a, Word b) {
  const auto divisor = b.builder().bits(b.value());
  if (divisor && std::has_single_bit(*divisor) && *divisor >> 31 == 0) return a & (*divisor - 1);
  const Word remainder = signed_remainder(a, b);
  return remainder + ((remainder ^ b).is_negative() & ~remainder.equals(0U) & b);
}

Word extract_signed(Word base, Word offset, Word count) {
  const Word at_top = base << (count.with(32U) - count - offset);
  return ~count.equals(0U) & at_top.apply(Op::sar, count.with(32U) - count);
}

Word insert_bits(Word base, Word insert, Word offset, Word count) {
  const Word field = low_bits(count) << offset;
  return (base & ~field) | ((insert << offset) & field);
}

// The masks of alternate bits, pairs, nibbles, bytes and halves.
constexpr std::array<std::uint32_t, 5> kAlternating{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

Word reverse_bits(Word x) {
  for (std::uint32_t step = 0; step < kAlternating.size(); ++step) {
    x = ((x >> (1U << step)) & kAlternating[step]) | ((x & kAlternating[step]) << (1U << step));
  }
  return x;
}

Word count_bits(Word x) {
  for (std::uint32_t step = 0; step < kAlternating.size(); ++step) {
    x = ((x >> (1U << step)) & kAlternating[step]) + (x & kAlternating[step]);
  }
  return x;
}

Real derivative(Op op, Real x) { return {x.builder(), x.builder().pure({op, {x.value()}})}; }

Word differs(Real a, Real b) { return (a < b) | (b < a); }

Real quantise_to_half(Real x) {
  constexpr float kSmallestNormalHalf = 0x1p-14F;
  return (x.abs() < kSmallestNormalHalf).choose(x.with(0.0F), from_half(to_half(x)));
}

std::optional<Value> apply_formula(spv::Op opcode, const Components& in) {
  switch (opcode) {
    case spv::OpSNegate: return (-in.word(0)).value();
    case spv::OpUMod: return unsigned_remainder(in.word(0), in.word(1)).value();
    case spv::OpSRem: return signed_remainder(in.word(0), in.word(1)).value();
    case spv::OpSMod: return signed_modulus(in.word(0), in.word(1)).value();
    case spv::OpFMod: return (in.real(0) - in.real(1) * (in.real(0) / in.real(1)).apply(Op::floor)).value();
    case spv::OpFRem: return (in.real(0) - in.real(1) * (in.real(0) / in.real(1)).apply(Op::trunc)).value();
    case spv::OpIsNan: return (~in.real(0).equals(in.real(0))).value();
    case spv::OpIsInf: return in.real(0).abs().equals(std::numeric_limits<float>::infinity()).value();
    case spv::OpFOrdNotEqual: return differs(in.real(0), in.real(1)).value();
    case spv::OpFUnordEqual: return (~differs(in.real(0), in.real(1))).value();
    case spv::OpQuantizeToF16: return quantise_to_half(in.real(0)).value();
    case spv::OpBitFieldUExtract: return ((in.word(0) >> in.word(1)) & low_bits(in.word(2))).value();
    case spv::OpBitFieldSExtract: return extract_signed(in.word(0), in.word(1), in.word(2)).value();
    case spv::OpBitFieldInsert: return insert_bits(in.word(0), in.word(1), in.word(2), in.word(3)).value();
    case spv::OpBitReverse: return reverse_bits(in.word(0)).value();
    case spv::OpBitCount: return count_bits(in.word(0)).value();
    case spv::OpDPdx:
    case spv::OpDPdxFine:
    case spv::OpDPdxCoarse: return derivative(Op::ddx, in.real(0)).value();
    case spv::OpDPdy:
    case spv::OpDPdyFine:
    case spv::OpDPdyCoarse: return derivative(Op::ddy, in.real(0)).value();
    case spv::OpFwidth:
    case spv::OpFwidthFine:
    case spv::OpFwidthCoarse: {
      const Real across = derivative(Op::ddx, in.real(0)).abs();
      return (across + derivative(Op::ddy, in.real(0)).abs()).value();
    }
    default: return std::nullopt;
  }
}

// The low word of a result that needs two, and the high word.
std::pair<Word, Word> apply_extended(spv::Op opcode, Word a, Word b) {
  switch (opcode) {
    case spv::OpIAddCarry: return {a + b, (a + b).below(a) & 1U};
    case spv::OpISubBorrow: return {a - b, a.below(b) & 1U};
    case spv::OpUMulExtended: return {a * b, a.apply(Op::mul_high, b)};
    default: return {a * b, a.apply(Op::mul_high, b) - (a.is_negative() & b) - (b.is_negative() & a)};
  }
}

}  // namespace

Value Components::value(std::size_t operand) const {
  if (operand >= operands_.size()) refuse_malformed("an instruction has too few operands");
  const Scalars& scalars = objects_.scalars(operands_[operand]);
  return scalar_at(scalars, scalars.size() == 1 ? 0 : index_);
}

Value Components::apply(Op op, bool swapped) const {
  std::array<Value, 3> args{};
  for (int index = 0; index < info(op).arity; ++index) args[index] = value(index);
  if (swapped) std::swap(args[0], args[1]);
  return objects_.ir().op(op, args[0], args[1], args[2]);
}

bool translate_arithmetic(Objects& objects, const CheckedInstruction& instruction) {
  const spv::Op opcode = instruction.opcode();
  if (!instruction.result()) return false;
  if (opcode >= spv::OpIAddCarry && opcode <= spv::OpSMulExtended) {
    Scalars result(objects.slots_of(instruction[0]));
    for (std::size_t index = 0; index < result.size() / 2; ++index) {
      const Components in(objects, instruction.from(2), index);
      const auto [low, high] = apply_extended(opcode, in.word(0), in.word(1));
      result[index] = low.value();
      result[index + result.size() / 2] = high.value();
    }
    objects.define_result(instruction, std::move(result));
    return true;
  }
  const auto* const form = std::ranges::find(kDirectForms, opcode, &DirectForm::opcode);
  return define_componentwise(objects, instruction, instruction.from(2), [&](const Components& in) {
    return form != std::end(kDirectForms) ? apply_direct(objects.ir(), *form, in) : apply_formula(opcode, in);
  });
}

}  // namespace fragplay::cpu
