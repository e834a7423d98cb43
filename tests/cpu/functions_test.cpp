// What translation builds out of several ops, against the C++ library or plain arithmetic.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

#include "compiler/compiler.h"
#include "shading.h"

namespace fragplay::test {
namespace {

std::vector<Vec4> inputs_from(const std::function<float(std::mt19937&)>& make) {
  std::mt19937 random(3);
  std::vector<Vec4> inputs(kShadedSize.area());
  for (Vec4& input : inputs) input = {make(random), make(random), make(random), make(random)};
  return inputs;
}

// Eighths, so that ties and equal operands are common; and now and then NaN or an infinity.
float any_real(std::mt19937& random) {
  constexpr float kSpecial[] = {NAN, INFINITY, -INFINITY};
  return random() % 16 == 0 ? kSpecial[random() % 3] : static_cast<float>(static_cast<int>(random() % 65) - 32) / 8;
}

// `expected` gives nothing where the result is undefined.
using RealMeaning = std::function<std::optional<double>(double a, double b, double c)>;

void expect_reals(const std::string& name, const Spirv& module, const RealMeaning& expected) {
  const std::vector<Vec4> inputs = inputs_from(any_real);
  on_each_target([&](Renderer& renderer) {
    const std::vector<Vec4> results = shade(renderer, module, kShadedSize, inputs);
    int defined = 0;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const auto [a, b, c, unused] = inputs[index];
      const std::optional<double> wanted = expected(a, b, c);
      if (!wanted) continue;
      ++defined;
      const double error = std::isfinite(*wanted) ? 1e-5 * std::max(std::abs(*wanted), 1.0) : 0;
      ASSERT_THAT(double{results[index][0]}, testing::NanSensitiveDoubleNear(*wanted, error))
          << name << " of " << a << ", " << b << ", " << c;
    }
    EXPECT_GT(defined, 50) << name;
  });
}

Spirv glsl_of(const std::string& statements) {
  return compiler::compile_image(
      "void mainImage(out vec4 o, vec2 p) { vec4 t = texelFetch(iChannel0, ivec2(p), 0); float a = t.x, b = t.y, c = "
      "t.z;"
      "uvec4 u = floatBitsToUint(t); ivec4 i = floatBitsToInt(t);" +
      statements + "}");
}

void expect_glsl(const std::string& expression, const RealMeaning& expected) {
  expect_reals(expression, glsl_of("float f; int e; o.x = " + expression + ";"), expected);
}

// For a formula whose NaNs and infinities depend on the order of its steps.
template <class Formula>
RealMeaning if_finite(Formula formula) {
  return [formula](double a, double b, double c) {
    const double result = formula(a, b, c);
    return std::isfinite(a + b + c + result) ? std::optional(result) : std::nullopt;
  };
}

#define MEANS(formula) \
  []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double c) { return formula; }

TEST(Functions, OfOneComponent) {
  expect_glsl("sign(a)", MEANS((a > 0) - (a < 0)));
  expect_glsl("radians(a)", MEANS(a * std::numbers::pi / 180));
  expect_glsl("degrees(a)", MEANS(a * 180 / std::numbers::pi));
  expect_glsl("sin(a * 3. + 1.)", MEANS(std::sin(a * 3 + 1)));
  expect_glsl("cos(2. - a / 3.)", MEANS(std::cos(2 - a / 3)));
  expect_glsl("tan(a / 4.)", MEANS(std::tan(a / 4)));
  expect_glsl("asin(a)", MEANS(std::asin(a)));
  expect_glsl("acos(a)", MEANS(std::acos(a)));
  expect_glsl("atan(a)", MEANS(std::atan(a)));
  expect_glsl("atan(a, b)", if_finite(MEANS(std::atan2(a, b))));
  expect_glsl("sinh(a)", MEANS(std::sinh(a)));
  expect_glsl("cosh(a)", MEANS(std::cosh(a)));
  expect_glsl("tanh(a * 40.)", MEANS(std::tanh(a * 40)));
  expect_glsl("asinh(a)", MEANS(std::asinh(a)));
  expect_glsl("acosh(a)", MEANS(std::acosh(a)));
  expect_glsl("atanh(a)", MEANS(std::atanh(a)));
  expect_glsl("exp(a)", MEANS(std::exp(a)));
  expect_glsl("log(a)", MEANS(std::log(a)));
  expect_glsl("pow(a, b)", if_finite(MEANS(a > 0 ? std::pow(a, b) : NAN)));
  expect_glsl("pow(step(0., a), step(0., b))", MEANS(!(a >= 0) && b >= 0 ? 0 : 1));
  expect_glsl("pow(a, 3.) + pow(abs(b), 1.5) + pow(2., c)",
              if_finite(MEANS(a * a * a + std::pow(std::abs(b), 1.5) + std::exp2(c))));
  expect_glsl("pow(a, 22.)", MEANS(a < 0 ? NAN : std::pow(a, 22)));
  expect_glsl("a / sqrt(b) + inversesqrt(c)", MEANS(a / std::sqrt(b) + 1 / std::sqrt(c)));
  expect_glsl("roundEven(a) + trunc(b) + ceil(c)", MEANS(std::nearbyint(a) + std::trunc(b) + std::ceil(c)));
  expect_glsl("mod(a, b)", MEANS(a - b * std::floor(a / b)));
  expect_glsl("clamp(a, b, c)", MEANS(std::fmin(std::fmax(a, b), c)));
  expect_glsl("max(0., a) + clamp(b, 0., 1.)", MEANS(std::fmax(0, a) + std::fmin(std::fmax(b, 0), 1)));
  expect_glsl("mix(a, b, c)", MEANS(a + (b - a) * c));
  expect_glsl("step(a, b)", MEANS(b >= a ? 1 : 0));
  expect_glsl("smoothstep(a, b, c)", [](double a, double b, double c) {
    const double t = std::fmin(std::fmax((c - a) / (b - a), 0), 1);
    return t * t * (3 - 2 * t);
  });
  expect_glsl("fma(a, b, c)", MEANS(a * b + c));
  expect_glsl("modf(a, f) * 100. + f", if_finite(MEANS((a - std::trunc(a)) * 100 + std::trunc(a))));
  expect_glsl("modf(a, f)", [](double a, double whole, double) { return std::modf(a, &whole); });
  expect_glsl("frexp(a, e) * 100. + float(e)", if_finite([](double a, double, double) {
                int exponent = 0;
                const double significand = std::frexp(a, &exponent);
                return significand * 100 + exponent;
              }));
  expect_glsl("ldexp(a, int(b * 8.))", if_finite(MEANS(a * std::exp2(b * 8))));
  expect_glsl("float(isnan(a)) + 2. * float(isinf(a))", MEANS(std::isnan(a) + 2 * std::isinf(a)));
}

TEST(Functions, OfVectorsAndMatrices) {
  expect_glsl("length(t.xyz) + distance(t.xy, t.yz)", if_finite(MEANS(std::hypot(a, b, c) + std::hypot(a - b, b - c))));
  expect_glsl("normalize(t.xyz).y", if_finite(MEANS(b / std::hypot(a, b, c))));
  expect_glsl("dot(cross(t.xyz, vec3(1, 2, 4)), vec3(1, 8, 64))",
              if_finite(MEANS(4 * b - 2 * c + 8 * (c - 4 * a) + 64 * (2 * a - b))));
  expect_glsl("faceforward(t.xy, t.yz, vec2(1, -2)).x", if_finite(MEANS(b - 2 * c < 0 ? a : -a)));
  expect_glsl("reflect(t.xy, vec2(.6, .8)).y", if_finite(MEANS(b - 2 * (0.6 * a + 0.8 * b) * 0.8)));
  expect_glsl("refract(t.xy, vec2(0, 1), c).y", if_finite(MEANS(-std::sqrt(std::fmax(1 - c * c * (1 - b * b), 0)))));
  expect_glsl("(mat2x3(1, 2, 3, a, b, c) * t.yz).z + (t.xyz * mat2x3(1, 2, 3, 4, 5, 6)).y",
              if_finite(MEANS(3 * b + c * c + 4 * a + 5 * b + 6 * c)));
  expect_glsl("(mat3x2(a, 1, b, 2, c, 3) * transpose(mat3x2(1, 2, 3, 4, 5, 6)))[1][0]",
              if_finite(MEANS(2 * a + 4 * b + 6 * c)));
  expect_glsl("outerProduct(t.xyz, vec2(2, b))[1][2]", MEANS(c * b));
  expect_glsl("determinant(mat3(a, 1, 2, 3, b, 4, 5, 6, c))",
              if_finite(MEANS(a * (b * c - 24) - (3 * c - 20) + 2 * (18 - 5 * b))));
  const std::string matrix = "mat4(9, a, 1, b, 2, 11, c, 0, b, 1, 12, a, 3, c, 2, 14)";
  expect_glsl("(inverse(" + matrix + ") * (" + matrix + " * vec4(1, 2, c, 4))).z", if_finite(MEANS(c)));
  expect_glsl("inverse(mat2(a, 1, 20, b))[0][1]", if_finite(MEANS(-1 / (a * b - 20))));
  expect_glsl("float(any(lessThan(t.xy, t.yz))) + 2. * float(all(notEqual(t.xy, t.zz)))",
              MEANS((a < b || b < c) + 2 * (a != c && b != c)));
}

TEST(Functions, NegationOfEveryType) {
  std::string sum = "-a + float(-int(b))";
  for (const int size : {2, 3, 4}) {
    sum += fmt::format(" + (-vec{0}(a))[{0} - 1] + float((-ivec{0}(b)).y) + float(int((-uvec{0}(int(b))).y))", size);
    for (const int rows : {2, 3, 4}) sum += fmt::format(" + (-(mat{0}x{1}(1) + c))[{0} - 1][0]", size, rows);
  }
  expect_glsl(sum, if_finite(MEANS(-4 * a - 7 * std::trunc(b) - 9 * c)));
}

// Gathering the two terms would cancel them.
TEST(Functions, PreciseArithmeticIsRoundedStepByStep) {
  const Spirv module = assemble(R"(%shifted = OpFAdd %vec4 %in %larges
                                   %out = OpFSub %vec4 %shifted %larges)",
                                R"(OpDecorate %out NoContraction
                                   %large = OpConstant %float 12582912
                                   %larges = OpConstantComposite %vec4 %large %large %large %large)");
  expect_reals("rounding", module, MEANS(std::nearbyint(a)));
}

TEST(Functions, ThatGlslNeverProduces) {
  const std::string operands = "%a = OpCompositeExtract %float %in 0\n%b = OpCompositeExtract %float %in 1\n";
  const auto expect_real = [&](const std::string& instruction, const RealMeaning& expected) {
    expect_reals(instruction, assemble(operands + instruction + "\n%out = OpCompositeConstruct %vec4 %r %r %r %r"),
                 expected);
  };
  const auto expect_test = [&](const std::string& name, const RealMeaning& expected) {
    expect_real("%t = OpF" + name + " %bool %a %b\n%r = OpSelect %float %t %one %zero", expected);
  };
  expect_test("OrdNotEqual", MEANS(a < b || a > b));
  expect_test("UnordEqual", MEANS(!(a < b || a > b)));
  expect_test("UnordLessThan", MEANS(!(a >= b)));
  expect_test("UnordLessThanEqual", MEANS(!(a > b)));
  expect_test("UnordGreaterThan", MEANS(!(a <= b)));
  expect_test("UnordGreaterThanEqual", MEANS(!(a < b)));
  expect_real("%r = OpFRem %float %a %b", if_finite(MEANS(std::fmod(a, b))));
  expect_real("%r = OpExtInst %float %glsl NMin %a %b", MEANS(std::fmin(a, b)));
  expect_real("%r = OpQuantizeToF16 %float %a", MEANS(a));
  const std::string integers = "%i = OpConvertFToS %int %a\n%j = OpConvertFToS %int %b\n";
  expect_real(integers + "%k = OpSRem %int %i %j\n%r = OpConvertSToF %float %k",
              if_finite(MEANS(std::fmod(std::trunc(a), std::trunc(b)))));
  expect_real(integers + "%v = OpVectorInsertDynamic %vec4 %in %one %i\n%r = OpVectorExtractDynamic %float %v %j",
              if_finite(MEANS(a < 0 || a >= 3 || b < 0 || b >= 3 ? NAN
                              : std::trunc(a) == std::trunc(b)   ? 1
                              : b < 1                            ? a
                              : b < 2                            ? b
                                                                 : c)));
}

using Bits = std::uint32_t;

void expect_bits(const std::string& expression, const std::function<Bits(Bits x, Bits y)>& expected) {
  const auto inputs = inputs_from([](std::mt19937& random) {
    const auto bits = static_cast<Bits>(random() >> random() % 33);
    return std::bit_cast<float>(random() % 2 != 0 ? bits : ~bits);
  });
  const Spirv module = glsl_of("uint high, low; int ihigh, ilow; o.x = uintBitsToFloat(uint(" + expression + "));");
  on_each_target([&](Renderer& renderer) {
    const std::vector<Vec4> results = shade(renderer, module, kShadedSize, inputs);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      const auto [x, y, z, w] = std::bit_cast<std::array<Bits, 4>>(inputs[index]);
      ASSERT_EQ(std::bit_cast<Bits>(results[index][0]), expected(x, y)) << expression << " of " << x << ", " << y;
    }
  });
}

#define GIVES(formula) [](Bits x, [[maybe_unused]] Bits y) { return static_cast<Bits>(formula); }
std::int64_t wide(Bits bits) { return static_cast<std::int32_t>(bits); }

TEST(Functions, OfBits) {
  expect_bits("bitCount(u.x)", GIVES(std::popcount(x)));
  expect_bits("findLSB(u.x)", GIVES(x == 0 ? -1 : std::countr_zero(x)));
  expect_bits("findMSB(u.x)", GIVES(std::bit_width(x) - 1));
  expect_bits("findMSB(i.x)", GIVES(std::bit_width(wide(x) < 0 ? ~x : x) - 1));
  expect_bits("bitfieldReverse(u.x)", [](Bits x, Bits) {
    Bits reversed = 0;
    for (int bit = 0; bit < 32; ++bit) reversed |= (x >> bit & 1) << (31 - bit);
    return reversed;
  });
  expect_bits("bitfieldExtract(u.x, i.y & 15, 17) ^ bitfieldExtract(u.y, 0, 32)", GIVES((x >> (y & 15) & 0x1ffff) ^ y));
  expect_bits("bitfieldExtract(i.x, 4, i.y & 15)",
              GIVES((y & 15) == 0 ? 0 : wide(x << (28 - (y & 15))) >> (32 - (y & 15))));
  expect_bits("bitfieldInsert(u.x, u.y, 5, 9)", GIVES((x & ~0x3fe0U) | (y << 5 & 0x3fe0)));
  expect_bits("(low = uaddCarry(u.x, u.y, high), low ^ high << 7)", GIVES((x + y) ^ Bits{x + y < x} << 7));
  expect_bits("(low = usubBorrow(u.x, u.y, high), low ^ high << 7)", GIVES((x - y) ^ Bits{x < y} << 7));
  expect_bits("(umulExtended(u.x, u.y, high, low), high + low)", GIVES((std::uint64_t{x} * y >> 32) + x * y));
  expect_bits("(imulExtended(i.x, i.y, ihigh, ilow), ihigh + ilow)", GIVES((wide(x) * wide(y) >> 32) + x * y));
  expect_bits("u.x % (u.y | 1u) + u.x % 8u + u.x / 16u", GIVES(x % (y | 1) + x % 8 + x / 16));
  expect_bits("i.x / 8 + i.x / -3 + i.x % 7 + i.x % 4",
              GIVES(wide(x) / 8 + wide(x) / -3 + (wide(x) % 7 + 7) % 7 + (x & 3)));
  for (const Bits divisor : {1U, 3U, 7U, 10U, 641U, 65535U, 0x7fffffffU}) {
    const std::string literal = std::to_string(divisor);
    expect_bits("u.x / " + literal + "u", [=](Bits x, Bits) { return x / divisor; });
    expect_bits("i.x / " + literal, [=](Bits x, Bits) { return static_cast<Bits>(wide(x) / divisor); });
  }
  expect_bits("u.x / 0xfffffffdu", GIVES(x / 0xfffffffd));
  expect_bits("abs(i.x) + sign(i.y)", GIVES(std::abs(wide(x)) + (wide(y) > 0) - (wide(y) < 0)));
  expect_bits("uint(clamp(i.x, -9, 9)) + clamp(u.y, 5u, 900u)",
              GIVES(std::clamp<std::int64_t>(wide(x), -9, 9) + std::clamp(y, 5U, 900U)));
}

TEST(Functions, OfPackedNumbers) {
  expect_bits("packUnorm4x8(unpackUnorm4x8(u.x))", GIVES(x));
  expect_bits("packUnorm2x16(unpackUnorm2x16(u.x))", GIVES(x));
  expect_bits("packSnorm4x8(unpackSnorm4x8(u.x | 0x01010101u))", GIVES(x | 0x01010101));
  expect_bits("packSnorm2x16(unpackSnorm2x16(u.x | 0x10001u))", GIVES(x | 0x10001));
  expect_bits("packHalf2x16(unpackHalf2x16(u.x & 0xfbffbfffu))", GIVES(x & 0xfbffbfff));
  expect_glsl("float(packSnorm4x8(vec4(0, a, 0, 0)) >> 8)",
              MEANS(std::lrint(std::fmin(std::fmax(a, -1), 1) * 127) & 255));
  expect_glsl("unpackHalf2x16(packHalf2x16(t.xy * 16384.)).y", MEANS(std::abs(b) >= 4 ? b * INFINITY : b * 16384));
  // Halves are 2 apart from 2048 on, and 2^-24 apart near zero.
  expect_glsl("unpackHalf2x16(packHalf2x16(t.xy + 3000.)).x - 3000.", MEANS(2 * std::nearbyint(a / 2)));
  expect_glsl("unpackHalf2x16(packHalf2x16(t.xy / 16777216.)).x * 16777216.", MEANS(std::nearbyint(a)));
}

#undef GIVES
#undef MEANS

}  // namespace
}  // namespace fragplay::test
