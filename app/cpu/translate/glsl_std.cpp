// The extended instructions of GLSL.std.450.
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <numbers>

#include "cpu/ir/limits.h"
#include "cpu/translate/instructions.h"
#include "cpu/translate/packing.h"

namespace fragplay::cpu {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

constexpr std::pair<GLSLstd450, Op> kOneOpFunctions[] = {
    {GLSLstd450FAbs, Op::abs},    {GLSLstd450FMin, Op::min},    {GLSLstd450FMax, Op::max},
    {GLSLstd450NMin, Op::min},    {GLSLstd450NMax, Op::max},    {GLSLstd450FMix, Op::lerp},
    {GLSLstd450Floor, Op::floor}, {GLSLstd450Ceil, Op::ceil},   {GLSLstd450Fract, Op::fract},
    {GLSLstd450Trunc, Op::trunc}, {GLSLstd450Round, Op::round}, {GLSLstd450RoundEven, Op::round},
    {GLSLstd450Sin, Op::sin},     {GLSLstd450Cos, Op::cos},     {GLSLstd450Acos, Op::acos},
    {GLSLstd450Atan2, Op::atan2}, {GLSLstd450Pow, Op::pow},     {GLSLstd450Exp2, Op::exp2},
    {GLSLstd450Log2, Op::log2},   {GLSLstd450Sqrt, Op::sqrt},   {GLSLstd450InverseSqrt, Op::rsqrt},
    {GLSLstd450SMin, Op::imin},   {GLSLstd450SMax, Op::imax},   {GLSLstd450UMin, Op::umin},
    {GLSLstd450UMax, Op::umax},   {GLSLstd450FSign, Op::sign},
};

Real natural_exp(Real x) { return (x * std::numbers::log2e_v<float>).apply(Op::exp2); }
Real natural_log(Real x) { return x.apply(Op::log2) * std::numbers::ln2_v<float>; }
// Zero for an infinity, which is whole.
Real fraction_of(Real x) { return x.equals(x.apply(Op::trunc)).choose(x.with(0.0F), x - x.apply(Op::trunc)); }
Real with_sign_of(Real size, Real x) { return (size.as<Word>() ^ (x.as<Word>() & 0x80000000U)).as<Real>(); }

std::optional<Real> apply_real_formula(GLSLstd450 function, const Components& in) {
  const Real x = in.real(0);
  switch (function) {
    case GLSLstd450Radians: return x * (kPi / 180);
    case GLSLstd450Degrees: return x * (180 / kPi);
    case GLSLstd450Tan: return x.apply(Op::sin) / x.apply(Op::cos);
    case GLSLstd450Asin: return with_sign_of(kPi / 2 - x.abs().apply(Op::acos), x);
    case GLSLstd450Atan: return x.apply(Op::atan2, 1.0F);
    case GLSLstd450Sinh: return (natural_exp(x) - natural_exp(-x)) * 0.5F;
    case GLSLstd450Cosh: return (natural_exp(x) + natural_exp(-x)) * 0.5F;
    case GLSLstd450Tanh: return 1.0F - 2.0F / ((x * (2 * std::numbers::log2e_v<float>)).apply(Op::exp2) + 1.0F);
    case GLSLstd450Asinh: return with_sign_of(natural_log(x.abs() + (x * x + 1.0F).sqrt()), x);
    case GLSLstd450Acosh: return natural_log(x + (x - 1.0F).sqrt() * (x + 1.0F).sqrt());
    case GLSLstd450Atanh: return natural_log((x + 1.0F) / (1.0F - x)) * 0.5F;
    case GLSLstd450Exp: return natural_exp(x);
    case GLSLstd450Log: return natural_log(x);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return x.max(in.real(1)).min(in.real(2));
    case GLSLstd450Step: return (x <= in.real(1)).choose(x.with(1.0F), 0.0F);
    case GLSLstd450SmoothStep: {
      const Real span = in.real(1) - x;
      return ((in.real(2) - x) / span).apply(Op::smooth);
    }
    case GLSLstd450Fma: return x * in.real(1) + in.real(2);
    case GLSLstd450Ldexp: return scale_by_power_of_two(x, in.word(1));
    default: return std::nullopt;
  }
}

std::optional<Word> apply_integer_formula(GLSLstd450 function, const Components& in) {
  const Word x = in.word(0);
  switch (function) {
    case GLSLstd450SAbs: return x.apply(Op::imax, -x);
    case GLSLstd450SSign: return x.apply(Op::imax, ~0U).apply(Op::imin, 1U);
    case GLSLstd450SClamp: return x.apply(Op::imax, in.word(1)).apply(Op::imin, in.word(2));
    case GLSLstd450UClamp: return x.apply(Op::umax, in.word(1)).apply(Op::umin, in.word(2));
    case GLSLstd450FindILsb: return highest_set_bit(x & -x);
    case GLSLstd450FindUMsb: return highest_set_bit(x);
    case GLSLstd450FindSMsb: return highest_set_bit(x ^ x.apply(Op::sar, 31U));
    default: return std::nullopt;
  }
}

std::optional<Value> apply_to_component(GLSLstd450 function, const Components& in) {
  for (const auto& [candidate, op] : kOneOpFunctions) {
    if (candidate == function) return in.apply(op);
  }
  if (const auto real = apply_real_formula(function, in)) return real->value();
  if (const auto word = apply_integer_formula(function, in)) return word->value();
  return std::nullopt;
}

// The functions that see whole vectors and matrices.
class WholeFunctions {
 public:
  WholeFunctions(Objects& objects, const CheckedInstruction& instruction)
      : objects_(objects), ir_(objects.ir()), instruction_(instruction) {}

  std::optional<Scalars> apply(GLSLstd450 function) {
    switch (function) {
      case GLSLstd450Length: return Scalars{length(operand(0)).value()};
      case GLSLstd450Distance: return Scalars{length(each([&](std::size_t i) { return at(0, i) - at(1, i); })).value()};
      case GLSLstd450Normalize: return normalize();
      case GLSLstd450Cross: return cross();
      case GLSLstd450FaceForward: return face_forward();
      case GLSLstd450Reflect: return reflect();
      case GLSLstd450Refract: return refract();
      case GLSLstd450Determinant: return Scalars{determinant(operand(0)).value()};
      case GLSLstd450MatrixInverse: return inverse();
      case GLSLstd450Modf:
      case GLSLstd450ModfStruct:
        return two_results(each([&](std::size_t i) { return fraction_of(at(0, i)); }),
                           each([&](std::size_t i) { return at(0, i).apply(Op::trunc); }), function == GLSLstd450Modf);
      case GLSLstd450Frexp:
      case GLSLstd450FrexpStruct:
        return two_results(each([&](std::size_t i) { return significand_of(at(0, i)); }),
                           each([&](std::size_t i) { return exponent_of(at(0, i)); }), function == GLSLstd450Frexp);
      case GLSLstd450PackSnorm4x8: return pack(8, Field::signed_unit);
      case GLSLstd450PackUnorm4x8: return pack(8, Field::unit);
      case GLSLstd450PackSnorm2x16: return pack(16, Field::signed_unit);
      case GLSLstd450PackUnorm2x16: return pack(16, Field::unit);
      case GLSLstd450PackHalf2x16: return pack(16, Field::half);
      case GLSLstd450UnpackSnorm4x8: return unpack(8, Field::signed_unit);
      case GLSLstd450UnpackUnorm4x8: return unpack(8, Field::unit);
      case GLSLstd450UnpackSnorm2x16: return unpack(16, Field::signed_unit);
      case GLSLstd450UnpackUnorm2x16: return unpack(16, Field::unit);
      case GLSLstd450UnpackHalf2x16: return unpack(16, Field::half);
      // No input of the module interface varies within a pixel.
      case GLSLstd450InterpolateAtCentroid:
      case GLSLstd450InterpolateAtSample:
      case GLSLstd450InterpolateAtOffset: return load_through(objects_, objects_.get(instruction_[4]));
      default: return std::nullopt;
    }
  }

 private:
  enum class Field : std::uint8_t { unit, signed_unit, half };

  const Scalars& operand(std::size_t index) { return objects_.scalars(instruction_[4 + index]); }
  Real at(std::size_t index, std::size_t component) { return {ir_, scalar_at(operand(index), component)}; }

  // One result for each component of the first operand.
  template <class Compute>
  Scalars each(Compute compute) {
    Scalars result(operand(0).size());
    for (std::size_t index = 0; index < result.size(); ++index) result[index] = compute(index).value();
    return result;
  }

  Real length(const Scalars& vector) {
    return vector.size() == 1 ? Real(ir_, vector[0]).abs() : dot(ir_, vector, vector).sqrt();
  }

  Scalars normalize() {
    const Real scale = dot(ir_, operand(0), operand(0)).apply(Op::rsqrt);
    return each([&](std::size_t i) { return at(0, i) * scale; });
  }

  Scalars cross() {
    return each([&](std::size_t i) {
      const Real forward = at(0, (i + 1) % 3) * at(1, (i + 2) % 3);
      return forward - at(0, (i + 2) % 3) * at(1, (i + 1) % 3);
    });
  }

  Scalars face_forward() {
    const Word facing = dot(ir_, operand(2), operand(1)) < 0.0F;
    return each([&](std::size_t i) { return facing.choose(at(0, i), -at(0, i)); });
  }

  Scalars reflect() {
    const Real twice = dot(ir_, operand(1), operand(0)) * 2.0F;
    return each([&](std::size_t i) { return at(0, i) - twice * at(1, i); });
  }

  Scalars refract() {
    const Real eta = at(2, 0);
    const Real cosine = dot(ir_, operand(1), operand(0));
    const Real k = 1.0F - eta * eta * (1.0F - cosine * cosine);
    const Real along_normal = eta * cosine + k.sqrt();
    return each(
        [&](std::size_t i) { return (k < 0.0F).choose(k.with(0.0F), eta * at(0, i) - along_normal * at(1, i)); });
  }

  static std::size_t side_of(const Scalars& matrix) {
    for (std::size_t side = 1; side <= 4; ++side) {
      if (side * side == matrix.size()) return side;
    }
    refuse_malformed("a matrix is not square");
  }

  // Equal minors are computed once, since the builder shares equal values.
  Real cofactor(const Scalars& matrix, std::size_t column, std::size_t row) {
    const std::size_t side = side_of(matrix);
    Scalars minor;
    for (std::size_t index = 0; index < matrix.size(); ++index) {
      if (index / side != column && index % side != row) minor.push_back(matrix[index]);
    }
    return (column + row) % 2 == 0 ? determinant(minor) : -determinant(minor);
  }

  Real determinant(const Scalars& matrix) {
    if (matrix.size() == 1) return {ir_, matrix[0]};
    Real sum(ir_, kZero);
    for (std::size_t row = 0; row < side_of(matrix); ++row)
      sum = sum + Real(ir_, matrix[row]) * cofactor(matrix, 0, row);
    return sum;
  }

  Scalars inverse() {
    const std::size_t side = side_of(operand(0));
    const Real scale = 1.0F / determinant(operand(0));
    return each([&](std::size_t i) { return cofactor(operand(0), i % side, i / side) * scale; });
  }

  Scalars two_results(Scalars first, const Scalars& second, bool second_is_stored) {
    if (second_is_stored) {
      store_through(objects_, objects_.get(instruction_[5]), second);
    } else {
      first.insert(first.end(), second.begin(), second.end());
    }
    return first;
  }

  Scalars pack(unsigned width, Field kind) {
    Word packed(ir_, kZero);
    for (unsigned index = 0; index < 32 / width; ++index) {
      const Real number = at(0, index);
      const Word field =
          kind == Field::half ? to_half(number) : to_normalised(number, width, kind == Field::signed_unit);
      packed = packed | (field << index * width);
    }
    return {packed.value()};
  }

  Scalars unpack(unsigned width, Field kind) {
    Scalars numbers;
    for (unsigned index = 0; index < 32 / width; ++index) {
      const Word field = at(0, 0).as<Word>() >> index * width;
      numbers.push_back(
          (kind == Field::half ? from_half(field) : from_normalised(field, width, kind == Field::signed_unit)).value());
    }
    return numbers;
  }

  Objects& objects_;
  Builder& ir_;
  const CheckedInstruction& instruction_;
};

}  // namespace

bool translate_glsl(Objects& objects, const CheckedInstruction& instruction) {
  if (instruction.opcode() != spv::OpExtInst || !objects.module().is_glsl_set(instruction[2])) return false;
  const auto function = static_cast<GLSLstd450>(std::min<std::uint32_t>(instruction[3], GLSLstd450Count));
  if (std::optional<Scalars> result = WholeFunctions(objects, instruction).apply(function)) {
    objects.define_result(instruction, std::move(*result));
  } else if (!define_componentwise(objects, instruction, instruction.from(4),
                                   [&](const Components& in) { return apply_to_component(function, in); })) {
    refuse_unsupported("instruction " + std::to_string(instruction[3]) + " of GLSL.std.450");
  }
  return true;
}

}  // namespace fragplay::cpu
