// Every handler of every arithmetic op, against the op's plain scalar meaning.
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "cpu/ir/print.h"
#include "tile_run.h"

namespace fragplay::test {
namespace {

using cpu::Op;
using cpu::Opcode;
using cpu::Place;
using cpu::Sink;
using Bits = std::uint32_t;
using Arguments = std::array<Bits, 3>;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr double kUlp = 0x1p-23;

// What an op must give: these very bits, or a number within `error` of `number`, or anything.
struct Meaning {
  std::optional<Bits> bits;
  std::optional<double> number;
  double error = 0;

  [[nodiscard]] bool allows(Bits result) const {
    if (bits) return result == *bits;
    const double got = std::bit_cast<float>(result);
    if (!number || got == *number) return true;
    return std::isnan(*number) ? std::isnan(got) : std::isfinite(*number) && std::abs(got - *number) <= error;
  }
};

Meaning whole(Bits bits) { return {.bits = bits}; }
Meaning truth(bool holds) { return whole(holds ? ~0U : 0); }
Meaning rounded(float number) { return {.number = std::fpclassify(number) == FP_SUBNORMAL ? 0 : number}; }
Meaning within(double number, double absolute, double relative = 0) {
  return {.number = rounded(static_cast<float>(number)).number, .error = absolute + relative * std::abs(number)};
}

// The product may be rounded first, or not.
Meaning contracted(double product, float term) {
  if (std::isinf(static_cast<float>(product)) && std::isfinite(product)) return {};
  return within(product + term, kUlp * std::abs(product) + std::numeric_limits<float>::min(), kUlp);
}

Meaning meaning_of_function(Op op, float a, float b, float c) {
  const double wide = a;
  const auto sine = [&](double exact) {
    return std::abs(a) < 2e4F || !std::isfinite(a) ? within(exact, 2e-7) : within(0, 1);
  };
  switch (op) {
    case Op::sqrt: return rounded(std::sqrt(a));
    case Op::rsqrt: return rounded(1 / std::sqrt(a));
    case Op::near_sqrt: return within(std::sqrt(wide), 0, 3 * kUlp);
    case Op::near_rsqrt: return within(1 / std::sqrt(wide), 0, 3 * kUlp);
    case Op::sin: return sine(std::sin(wide));
    case Op::cos: return sine(std::cos(wide));
    case Op::wave: {
      const double turns = wide * b + c;
      if (std::isinf(a * b) && std::isfinite(turns)) return {};
      return within(std::cos(2 * std::numbers::pi * static_cast<float>(turns)),
                    1e-6 + 8 * kUlp * (std::abs(wide * b) + std::abs(turns)));
    }
    case Op::fma: return contracted(wide * b, c);
    case Op::fnma: return contracted(-wide * b, c);
    case Op::near_lerp: return contracted(*rounded(b - a).number * c, a);
    case Op::exp2: return within(std::exp2(wide), 0, 2 * kUlp);
    case Op::log2: return within(std::log2(wide + 0), 5e-7, kUlp);  // Wine gets -0 wrong.
    case Op::pow: {
      const double exponent = b == 0 ? 0 : std::log2(wide + 0) * b;
      return std::abs(b) < 100 && !(std::abs(std::abs(exponent) - 127) < 2) ? within(std::exp2(exponent), 0, 5e-5)
                                                                            : Meaning{};
    }
    case Op::acos: return within(std::acos(wide), 5e-7);
    case Op::atan2:
      if (std::isinf(a) && std::isinf(b)) return {};
      return within(a == 0 && b == 0 ? 0 : std::atan2(wide + 0.0, b + 0.0), 7e-7);
    default: ADD_FAILURE() << "no meaning for " << cpu::info(op).name; return {};
  }
}

Meaning meaning_of_integer_op(Op op, Bits a, Bits b) {
  const auto i = static_cast<std::int32_t>(a);
  const auto j = static_cast<std::int32_t>(b);
  switch (op) {
    case Op::bit_not: return whole(~a);
    case Op::bit_and: return whole(a & b);
    case Op::bit_or: return whole(a | b);
    case Op::bit_xor: return whole(a ^ b);
    case Op::and_not: return whole(a & ~b);
    case Op::shl: return whole(a << (b % 32));
    case Op::shr: return whole(a >> (b % 32));
    case Op::sar: return whole(i >> (b % 32));
    case Op::iadd: return whole(a + b);
    case Op::isub: return whole(a - b);
    case Op::imul: return whole(a * b);
    case Op::mul_high: return whole(std::uint64_t{a} * b >> 32);
    case Op::idiv: return j == 0 || (a == 0x80000000 && j == -1) ? Meaning{} : whole(i / j);
    case Op::udiv: return b == 0 ? Meaning{} : whole(a / b);
    case Op::imin: return whole(std::min(i, j));
    case Op::imax: return whole(std::max(i, j));
    case Op::umin: return whole(std::min(a, b));
    case Op::umax: return whole(std::max(a, b));
    case Op::iless: return truth(i < j);
    case Op::uless: return truth(a < b);
    case Op::iequal: return truth(a == b);
    case Op::from_int: return rounded(static_cast<float>(i));
    default: return rounded(static_cast<float>(a));
  }
}

bool takes_integers(Op op) {
  return (op >= Op::bit_not && op <= Op::iequal) || op == Op::from_int || op == Op::from_uint;
}

Meaning meaning_of(Op op, Arguments arguments);

Meaning meaning_of_fusion(const cpu::Fusion& fusion, const Arguments& arguments) {
  const Meaning inner = meaning_of(fusion.inner, arguments);
  if (!inner.number) return {};
  std::vector<Bits> outer(arguments.begin() + cpu::info(fusion.inner).arity, arguments.end());
  outer.insert(outer.begin() + fusion.position, std::bit_cast<Bits>(static_cast<float>(*inner.number)));
  outer.resize(3);
  return meaning_of(fusion.outer, {outer[0], outer[1], outer[2]});
}

Meaning meaning_of(Op op, Arguments arguments) {
  for (const cpu::Fusion& fusion : cpu::kFusions) {
    if (fusion.fused == op) return meaning_of_fusion(fusion, arguments);
  }
  if (takes_integers(op)) return meaning_of_integer_op(op, arguments[0], arguments[1]);
  const auto [a, b, c] = std::bit_cast<std::array<float, 3>>(arguments);
  const float unit = std::fmin(std::fmax(a, 0.0F), 1.0F);
  const auto times = [](float x, float y) { return static_cast<float>(*rounded(x * y).number); };
  switch (op) {
    case Op::copy: return whole(arguments[0]);
    case Op::add: return rounded(a + b);
    case Op::sub: return rounded(a - b);
    case Op::mul: return rounded(a * b);
    case Op::div: return rounded(a / b);
    case Op::square: return rounded(a * a);
    case Op::neg: return rounded(-a);
    case Op::abs: return rounded(std::abs(a));
    case Op::min: return rounded(std::fmin(a, b));
    case Op::max: return rounded(std::fmax(a, b));
    case Op::at_most: return std::isnan(b) ? Meaning{} : rounded(std::fmin(a, b));
    case Op::at_least: return std::isnan(b) ? Meaning{} : rounded(std::fmax(a, b));
    case Op::sign: return rounded(static_cast<float>((a > 0) - (a < 0)));
    case Op::saturate: return rounded(unit);
    case Op::smooth: return rounded(times(unit, unit) * (3 - 2 * unit));
    case Op::lerp: return rounded(a + times(b - a, c));
    case Op::floor: return rounded(std::floor(a));
    case Op::fract: return rounded(a - std::floor(a));
    case Op::ceil: return rounded(std::ceil(a));
    case Op::trunc: return rounded(std::trunc(a));
    case Op::round: return rounded(std::nearbyint(a));
    case Op::less: return truth(a < b);
    case Op::less_equal: return truth(a <= b);
    case Op::equal: return truth(a == b);
    case Op::select: return whole(arguments[0] != 0 ? arguments[1] : arguments[2]);
    case Op::to_int:
      return whole(std::isnan(a) ? 0 : static_cast<std::int32_t>(std::clamp<double>(a, -0x1p31, 0x1p31 - 1)));
    case Op::to_uint:
      return whole(std::isnan(a) ? 0 : static_cast<std::int64_t>(std::clamp<double>(a, -0x1p31, 0x1p32 - 1)));
    default: return meaning_of_function(op, a, b, c);
  }
}

class Ops : public OnEachTarget {
 protected:
  Bits any_operand(const cpu::Variant& variant, int position) {
    constexpr float kReals[] = {0,      -0.0F, 1,    -1,    0.5F,      1.5F,       -2.5F, 3,
                                1e-20F, -3e9F, 3e9F, 1e30F, kInfinity, -kInfinity, NAN};
    constexpr Bits kIntegers[] = {0, 1, 2, 7, 31, 32, 33, 0x7fffffff, 0x80000000, 0xfffffff9, 0xffffffff};
    const bool is_boolean =
        variant.op == Opcode::select ? position == 0 : variant.op == Opcode::copy && is_test(variant);
    if (is_boolean) return random_() % 2 != 0 ? ~0U : 0;
    const bool special = random_() % 2 != 0;
    if (takes_integers(op_of(variant.op)))
      return special ? kIntegers[random_() % std::size(kIntegers)] : random_() >> random_() % 32;
    return std::bit_cast<Bits>(special ? kReals[random_() % std::size(kReals)]
                                       : std::normal_distribution<float>(0, 3)(random_));
  }

  static bool is_test(const cpu::Variant& variant) { return variant.sink == Sink::leave || variant.sink == Sink::jump; }

  // The operands are in the three registers or scalars from `first` on, and the result goes to the next.
  static std::vector<cpu::Step> steps_for(const cpu::Variant& variant, std::uint32_t first) {
    cpu::Step step{.op = variant.op, .sink = variant.sink};
    std::vector<cpu::Step> steps;
    for (std::uint32_t index = 0; index < 3; ++index) {
      step.inputs[index] = {variant.places[index], first + index};
      if (variant.places[index] == Place::accumulator)
        steps.push_back({Opcode::copy, Sink::keep, {vector_operand(first + index)}});
    }
    if (variant.sink == Sink::store || variant.sink == Sink::merge) step.outputs[0] = vector_operand(first + 3);
    if (variant.sink == Sink::scalar) step.outputs[0] = scalar_operand(first + 3);
    step.target = steps.size() + 2;
    steps.push_back(step);
    if (variant.sink == Sink::keep)
      steps.push_back({Opcode::copy, Sink::store, {{{Place::accumulator}}}, {vector_operand(first + 3)}});
    // Marks the pixels that have not left.
    if (is_test(variant))
      steps.push_back({Opcode::copy, Sink::merge, {scalar_operand(first + 4)}, {vector_operand(first + 3)}});
    if (variant.sink == Sink::leave) steps.push_back({.op = Opcode::end, .target = step.target + 1});
    return steps;
  }

  void check(const cpu::Variant& variant, std::uint32_t first) {
    constexpr Bits kUntouched = ~0U;
    TileRun tile(machine(), steps_for(variant, first), first + 5);
    const auto operand = [&](std::uint32_t index) {
      return variant.places[index] == Place::scalar ? scalar_operand(first + index) : vector_operand(first + index);
    };
    const bool is_scalar = variant.count(Place::scalar) == cpu::info(variant.op).arity;
    const int pixels = is_scalar ? 1 : tile_pixels();
    for (int round = 0; round < (is_scalar ? 300 : 512 / pixels); ++round) {
      for (int pixel = 0; pixel < pixels; ++pixel) {
        for (int index = 0; index < 3; ++index) tile.at(operand(index), pixel) = any_operand(variant, index);
        tile.at(vector_operand(first + 3), pixel) = kUntouched;
      }
      const cpu::Pixels active = cpu::Pixels{random_()} * random_() * random_() * random_() | 1;
      ASSERT_TRUE(tile.run(active) == 0);
      for (int pixel = 0; pixel < pixels; ++pixel) {
        const Arguments arguments{tile.at(operand(0), pixel), tile.at(operand(1), pixel), tile.at(operand(2), pixel)};
        const bool masked_off = (variant.sink == Sink::merge || is_test(variant)) && (active >> pixel & 1) == 0;
        const Bits result =
            tile.at(variant.sink == Sink::scalar ? scalar_operand(first + 3) : vector_operand(first + 3), pixel);
        ASSERT_TRUE((masked_off ? whole(kUntouched) : meaning_of(op_of(variant.op), arguments)).allows(result))
            << cpu::info(variant.op).name << ", variant " << variant.key() % cpu::Variant::kKeysPerOp << ", of "
            << cpu::describe_bits(arguments[0]) << ", " << cpu::describe_bits(arguments[1]) << ", "
            << cpu::describe_bits(arguments[2]) << " gave " << cpu::describe_bits(result);
      }
    }
  }

  static float evaluate(Op op, float a, float b = 0, float c = 0) {
    return std::bit_cast<float>(
        machine().evaluate(op, std::bit_cast<Bits>(a), std::bit_cast<Bits>(b), std::bit_cast<Bits>(c)));
  }

  static void sweep(Op op, double first, double last, float b = 0) {
    constexpr int kSteps = 20011;
    for (int step = 0; step <= kSteps; ++step) {
      const auto a = static_cast<float>(first + (last - first) * step / kSteps);
      const float result = evaluate(op, a, b);
      ASSERT_TRUE(meaning_of_function(op, a, b, 0).allows(std::bit_cast<Bits>(result)))
          << cpu::info(op).name << " of " << a << " gave " << result;
    }
  }

 private:
  std::mt19937 random_{1};
};

TEST_P(Ops, EveryHandlerKeepsToThePlainMeaning) {
  int handlers = 0;
  for (std::uint32_t key = 0; key < cpu::kArithmeticOpCount * cpu::Variant::kKeysPerOp; ++key) {
    if (!cpu::has_handler(cpu::Variant::from_key(key))) continue;
    // The head of an instruction reaches all of the first, some of the second and none of the last.
    for (const std::uint32_t first : {0, 1018, 70'000}) check(cpu::Variant::from_key(key), first);
    ++handlers;
  }
  EXPECT_GT(handlers, 2 * cpu::kArithmeticOpCount);
}

TEST_P(Ops, PolynomialsHoldOverTheirDomains) {
  for (const Op op : {Op::sin, Op::cos}) {
    sweep(op, -7, 7);
    sweep(op, -19999, 19999);
  }
  sweep(Op::wave, -1, 1, 1);
  sweep(Op::exp2, -125, 127.9);
  sweep(Op::log2, 1e-3, 4);
  sweep(Op::log2, 1, 1e30);
  sweep(Op::acos, -1, 1);
  sweep(Op::atan2, -9, 9, 1);
  sweep(Op::atan2, -9, 9, -2);
  sweep(Op::near_sqrt, 0, 4);
  sweep(Op::near_rsqrt, 1, 4);
}

// Shaders test for these, or take sqrt(1 - c * c).
TEST_P(Ops, LandmarksAreExact) {
  EXPECT_EQ(evaluate(Op::sin, 0), 0);
  EXPECT_EQ(evaluate(Op::cos, 0), 1);
  EXPECT_EQ(evaluate(Op::acos, 1), 0);
  for (const int quarter : {0, 1, 2, 3}) EXPECT_EQ(evaluate(Op::wave, quarter, 0.25F), (Vec4{1, 0, -1, 0})[quarter]);
  for (int step = 0; step < 20000; ++step) ASSERT_LE(evaluate(Op::wave, step, 0x1p-26F), 1);
  for (int power = -126; power < 128; ++power) {
    EXPECT_EQ(evaluate(Op::exp2, power), std::ldexp(1.0F, power));
    EXPECT_EQ(evaluate(Op::log2, std::ldexp(1.0F, power)), power);
  }
}

FRAGPLAY_ON_EACH_TARGET(Ops);

}  // namespace
}  // namespace fragplay::test
