#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// Every operation, stated once. A value is 32 bits a pixel, and a boolean is 0 or all ones.
namespace fragplay::cpu {

// X(name, operand count, traits, cost, meaning). A meaning is an expression over the float vectors a, b and c, in the
// vocabulary of simd/kernels.h. The cost is roughly the time taken, with an addition as 1.
//
// A fused op rounds its multiplications and additions one by one, as written, so that a hash sees the same bits
// wherever it is called. Where none can see it, fma, fnma and the near_ ops take their places.
// clang-format off
#define FRAGPLAY_BASIC_OPS(X)                                                                                    \
  X(copy,       1, kHot | kTest,                       1, a)                                                     \
  X(add,        2, kHot | kCommutes,                   1, hn::Add(a, b))                                         \
  X(sub,        2, kHot,                               1, hn::Sub(a, b))                                         \
  X(mul,        2, kHot | kCommutes,                   1, hn::Mul(a, b))                                         \
  X(div,        2, kHot,                               5, hn::Div(a, b))                                         \
  X(square,     1, kHot,                               1, hn::Mul(a, a))                                         \
  X(neg,        1, kHot,                               1, hn::Neg(a))                                            \
  X(abs,        1, kHot,                               1, hn::Abs(a))                                            \
  X(min,        2, kHot | kCommutes,                   1, lesser(a, b))                                          \
  X(max,        2, kHot | kCommutes,                   1, greater(a, b))                                         \
  X(at_most,    2, kHot | kUniformSecond,              1, hn::Min(a, b)) /* min, where b is not NaN */           \
  X(at_least,   2, kHot | kUniformSecond,              1, hn::Max(a, b))                                         \
  X(sign,       1, 0,                                  2, sign_of(a))                                            \
  X(saturate,   1, kHot,                               1, saturate(a))                                           \
  X(smooth,     1, kHot,                               2, smooth(saturate(a)))                                   \
  X(lerp,       3, 0,                                  2, hn::Add(a, hn::Mul(hn::Sub(b, a), c)))                 \
  X(fma,        3, kHot | kCommutes,                   1, hn::MulAdd(a, b, c))                                   \
  X(fnma,       3, kHot | kCommutes,                   1, hn::NegMulAdd(a, b, c))                                \
  X(near_lerp,  3, kHot,                               2, hn::MulAdd(hn::Sub(b, a), c, a))                       \
  X(floor,      1, kHot | kSteps,                      1, hn::Floor(a))                                          \
  X(fract,      1, kHot | kSteps,                      1, hn::Sub(a, hn::Floor(a)))                              \
  X(ceil,       1, kSteps,                             1, hn::Ceil(a))                                           \
  X(trunc,      1, kSteps,                             1, hn::Trunc(a))                                          \
  X(round,      1, kSteps,                             1, hn::Round(a))                                          \
  X(sqrt,       1, 0,                                  6, hn::Sqrt(a))                                           \
  X(rsqrt,      1, 0,                                  6, hn::Div(splat(1), hn::Sqrt(a)))                        \
  X(near_sqrt,  1, kHot,                               4, near_sqrt(a))                                          \
  X(near_rsqrt, 1, kHot,                               4, near_reciprocal_sqrt(a))                               \
  X(sin,        1, kHot,                               7, sine(a))                                               \
  X(cos,        1, 0,                                  7, cosine(a))                                             \
  X(wave,       3, kHot | kUniformSecond | kUniformThird,  5, cosine_of_turns(hn::MulAdd(a, b, c)))              \
  X(exp2,       1, 0,                                  6, exponential2(a))                                       \
  X(log2,       1, 0,                                  8, logarithm2(a))                                         \
  X(pow,        2, 0,                                 14, power(a, b))                                           \
  X(acos,       1, 0,                                 10, arc_cosine(a))                                         \
  X(atan2,      2, 0,                                 14, arc_tangent(a, b))                                     \
  X(less,       2, kHot | kTest,                       1, hn::Lt(a, b))                                          \
  X(less_equal, 2, kHot | kTest,                       1, hn::Le(a, b))                                          \
  X(equal,      2, kHot | kTest | kCommutes | kSteps,  1, hn::Eq(a, b))                                          \
  X(select,     3, kHot,                               1, hn::IfVecThenElse(a, b, c))                            \
  X(bit_not,    1, 0,                                  1, hn::Not(a))                                            \
  X(bit_and,    2, kHot | kCommutes,                   1, hn::And(a, b))                                         \
  X(bit_or,     2, kHot | kCommutes,                   1, hn::Or(a, b))                                          \
  X(bit_xor,    2, kHot | kCommutes,                   1, hn::Xor(a, b))                                         \
  X(and_not,    2, kHot,                               1, hn::AndNot(b, a)) /* a and not b */                    \
  X(shl,        2, 0,                                  1, hn::Shl(uints(a), shift_count(b)))                     \
  X(shr,        2, 0,                                  1, hn::Shr(uints(a), shift_count(b)))                     \
  X(sar,        2, 0,                                  1, hn::Shr(ints(a), ints(shift_count(b))))                \
  X(iadd,       2, kHot | kCommutes,                   1, hn::Add(uints(a), uints(b)))                           \
  X(isub,       2, 0,                                  1, hn::Sub(uints(a), uints(b)))                           \
  X(imul,       2, kHot | kCommutes,                   1, hn::Mul(uints(a), uints(b)))                           \
  X(mul_high,   2, kCommutes,                          3, high_product(uints(a), uints(b)))                      \
  X(idiv,       2, 0,                                 16, divide_signed(a, b))                                   \
  X(udiv,       2, 0,                                 18, divide_unsigned(a, b))                                 \
  X(imin,       2, kCommutes,                          1, hn::Min(ints(a), ints(b)))                             \
  X(imax,       2, kCommutes,                          1, hn::Max(ints(a), ints(b)))                             \
  X(umin,       2, kCommutes,                          1, hn::Min(uints(a), uints(b)))                           \
  X(umax,       2, kCommutes,                          1, hn::Max(uints(a), uints(b)))                           \
  X(iless,      2, kHot | kTest,                       1, hn::Lt(ints(a), ints(b)))                              \
  X(uless,      2, 0,                                  1, hn::Lt(uints(a), uints(b)))                            \
  X(iequal,     2, kHot | kTest | kCommutes,           1, hn::Eq(ints(a), ints(b)))                              \
  X(to_int,     1, kSteps,                             2, float_to_int(a))                                       \
  X(to_uint,    1, kSteps,                             3, float_to_uint(a))                                      \
  X(from_int,   1, 0,                                  1, hn::ConvertTo(kFloats, ints(a)))                       \
  X(from_uint,  1, 0,                                  2, uint_to_float(a))

// X(name, inner, outer, position): one instruction for `outer` with the result of `inner` as its operand `position`.
// It takes the operands of `inner`, then the other ones of `outer`. Earlier rows are tried first.
#define FRAGPLAY_FUSED_OPS(X)                     \
  X(square_add,       square,   add,        0)    \
  X(mul_add,          mul,      add,        0)    \
  X(mul_sub,          mul,      sub,        0)    \
  X(mul_sub_from,     mul,      sub,        1)    \
  X(add_mul,          add,      mul,        0)    \
  X(mul_mul,          mul,      mul,        0)    \
  X(abs_add,          abs,      add,        0)    \
  X(add_abs,          add,      abs,        0)    \
  X(add_add,          add,      add,        0)    \
  X(neg_max,          neg,      max,        0)    \
  X(sub_abs,          sub,      abs,        0)    \
  X(mul_fract,        mul,      fract,      0)    \
  X(floor_mul,        floor,    mul,        0)    \
  X(two_squares,      square,   square_add, 1)    \
  X(max_at_most,      max,      at_most,    0)    \
  X(at_least_square,  at_least, square,     0)    \
  X(mul_saturate,     mul,      saturate,   0)

// X(name, operand count): what is not a function of its operands alone. ir/program.h describes them.
#define FRAGPLAY_PIXEL_OPS(X)                                                                                    \
  X(lookup, 1) X(pixel_x, 0) X(pixel_y, 0) X(ddx, 1) X(ddy, 1) X(quad_first, 1) X(sample, 4) X(fetch, 4)         \
  X(clear, 0) X(load, 1) X(store, 2) X(discard, 0) X(output, 4) X(access, 4) X(note, 4) X(exit, 2) X(end, 0)   \
  X(repeat, 0)

// The same, for those that leave no instruction in the bytecode.
#define FRAGPLAY_IR_OPS(X) X(begin, 0) X(loop, 0) X(constant, 0) X(uniform, 0) X(mipmapped, 0) X(component, 1)

#define FRAGPLAY_AS_ENUM(name, ...) name,
enum class Op : std::uint8_t {
  FRAGPLAY_BASIC_OPS(FRAGPLAY_AS_ENUM) FRAGPLAY_FUSED_OPS(FRAGPLAY_AS_ENUM) FRAGPLAY_PIXEL_OPS(FRAGPLAY_AS_ENUM)
  FRAGPLAY_IR_OPS(FRAGPLAY_AS_ENUM)
};
// clang-format on

// What an `access` does to a texel of a storage image. Each is atomic, and gives what the texel held.
enum class Access : std::uint8_t { load, exchange, compare_exchange, add, min, max, bit_and, bit_or, bit_xor };

enum OpTrait : std::uint8_t {
  kHot = 1,             // has a handler for every way of passing operands
  kCommutes = 2,        // in its first two operands
  kTest = 4,            // can be the condition of an exit
  kSteps = 8,           // the last bit of an operand can make a large difference
  kUniformSecond = 16,  // its second operand is the same for all pixels
  kUniformThird = 32,
};

struct OpInfo {
  std::string_view name;
  int arity = 0;
  unsigned traits = 0;
  int cost = 0;
  int varying_within = 0;  // in a vector instruction, one of this many first operands differs between pixels
};

struct Fusion {
  Op fused, inner, outer;
  int position;
};

#define FRAGPLAY_AS_FUSION(name, inner, outer, position) Fusion{Op::name, Op::inner, Op::outer, position},
inline constexpr std::array kFusions{FRAGPLAY_FUSED_OPS(FRAGPLAY_AS_FUSION)};
#undef FRAGPLAY_AS_FUSION

inline constexpr int kArithmeticOpCount = static_cast<int>(Op::lookup);
inline constexpr int kBasicOpCount = kArithmeticOpCount - static_cast<int>(kFusions.size());
inline constexpr int kOpCount = static_cast<int>(Op::component) + 1;

inline constexpr std::array<OpInfo, kOpCount> kOpInfo = [] {
  std::array<OpInfo, kOpCount> table{};
  const auto row = [&table](Op op) -> OpInfo& { return table[static_cast<int>(op)]; };
  const auto fuse = [](std::string_view name, const OpInfo& inner, const OpInfo& outer) {
    const unsigned from_outer = (outer.traits & kUniformSecond) << (inner.arity - 1);
    const unsigned traits = kHot | (inner.traits & (kCommutes | kUniformSecond | kUniformThird)) | from_outer;
    return OpInfo{name, inner.arity + outer.arity - 1, traits, inner.cost + outer.cost, inner.varying_within};
  };
#define FRAGPLAY_BASIC_ROW(name, arity, traits, cost, meaning) row(Op::name) = {#name, arity, traits, cost, arity};
#define FRAGPLAY_FUSED_ROW(name, inner, outer, position) row(Op::name) = fuse(#name, row(Op::inner), row(Op::outer));
#define FRAGPLAY_OTHER_ROW(name, arity) row(Op::name) = {#name, arity, 0, 1};
  FRAGPLAY_BASIC_OPS(FRAGPLAY_BASIC_ROW)
  FRAGPLAY_FUSED_OPS(FRAGPLAY_FUSED_ROW)
  FRAGPLAY_PIXEL_OPS(FRAGPLAY_OTHER_ROW)
  FRAGPLAY_IR_OPS(FRAGPLAY_OTHER_ROW)
#undef FRAGPLAY_BASIC_ROW
#undef FRAGPLAY_FUSED_ROW
#undef FRAGPLAY_OTHER_ROW
  row(Op::sample).cost = row(Op::fetch).cost = row(Op::access).cost = 40;
  row(Op::component).cost = 0;
  return table;
}();

constexpr const OpInfo& info(Op op) { return kOpInfo[static_cast<int>(op)]; }
constexpr bool has(Op op, OpTrait trait) { return (info(op).traits & trait) != 0; }
constexpr bool is_arithmetic(Op op) { return op < Op::lookup; }
// Whether it may be computed anywhere that its operands are known, or not at all.
constexpr bool is_pure(Op op) { return op < Op::clear || op >= Op::constant; }
constexpr bool has_value(Op op) { return is_pure(op) || op == Op::load || op == Op::discard || op == Op::access; }
// Whether it acts beyond the program's variables, for the pixels that are really drawn.
constexpr bool has_effect(Op op) { return op == Op::discard || op == Op::output || op == Op::access || op == Op::note; }
constexpr bool accesses_variable(Op op) { return op == Op::clear || op == Op::load || op == Op::store; }
constexpr bool has_label(Op op) { return op == Op::begin || op == Op::exit || op == Op::end; }
constexpr bool ends_run(Op op) { return op == Op::exit || op == Op::end || op == Op::loop || op == Op::repeat; }
constexpr bool reads_texture(Op op) { return op == Op::sample || op == Op::fetch; }
constexpr bool reads_neighbours(Op op) { return op == Op::ddx || op == Op::ddy || op == Op::quad_first; }
// A derivative stays put: in a branch, a texture would not be read for the neighbours that it needs.
// So does the pixel's position, which a packed tile does not know.
constexpr bool can_move(Op op) {
  return is_pure(op) && !reads_neighbours(op) && op != Op::pixel_x && op != Op::pixel_y;
}

// Of a loop, where its cost is needed.
inline constexpr float kGuessedRounds = 10;

// Computes an arithmetic op for one pixel, exactly as the interpreter will.
using Evaluate = std::uint32_t (*)(Op op, std::uint32_t a, std::uint32_t b, std::uint32_t c);

}  // namespace fragplay::cpu
