#pragma once

#include "cpu/simd/handler.h"

// The handlers of arithmetic, positions and derivatives.
namespace fragplay::cpu::FRAGPLAY_SIMD {

template <std::uint32_t kKey>
[[gnu::flatten]] FRAGPLAY_HANDLER(compute) {
  static constexpr Variant kVariant = Variant::from_key(kKey);
  static constexpr std::array<Field, 4> kFields = fields_of(kVariant);
  const EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const Input<kFields[0]> a(instruction);
  const Input<kFields[1]> b(instruction);
  const Input<kFields[2]> c(instruction);
  if constexpr (kVariant.sink == Sink::scalar) {
    write(instruction.operand<kFields[kOutputField]>(),
          hn::GetLane(finished(apply<op_of(kVariant.op)>(a.row(0, r0), b.row(0, r0), c.row(0, r0)))));
  } else {
#define FRAGPLAY_ROW(n) \
  const auto row##n = begun(apply<op_of(kVariant.op)>(a.row(n, r##n), b.row(n, r##n), c.row(n, r##n)));
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
#define FRAGPLAY_ROW(n) r##n = finished(row##n).raw;
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  if constexpr (kVariant.sink == Sink::store) {
    float* const to = instruction.operand<kFields[kOutputField]>();
    FRAGPLAY_EACH_ROW(FRAGPLAY_STORE_ROW)
  } else if constexpr (kVariant.sink == Sink::merge) {
    float* const to = instruction.operand<kFields[kOutputField]>();
    const ActiveRows active(memory);
    FRAGPLAY_EACH_ROW(FRAGPLAY_MERGE_ROW)
  }
  FRAGPLAY_GO_TO(instruction.next());
}

template <Opcode op>
FRAGPLAY_HANDLER(pixel_position) {
  const TileState& state = state_of(memory);
  if (const float* const listed = state.centres[op == Opcode::pixel_y]) {
#define FRAGPLAY_ROW(n) r##n = hn::LoadU(kFloats, listed + (n) * kLanes).raw;
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
    FRAGPLAY_GO_TO(FRAGPLAY_THIS_INSTRUCTION.next());
  }
  const Floats centre = splat(static_cast<float>(op == Opcode::pixel_x ? state.x : state.y) + 0.5F);
#define FRAGPLAY_ROW(n) \
  r##n = hn::Add(centre, op == Opcode::pixel_x ? hn::ConvertTo(kFloats, lane_numbers()) : splat(n)).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(FRAGPLAY_THIS_INSTRUCTION.next());
}

HWY_INLINE Raw slope(Floats from, Floats to, std::byte* memory) {
  return hn::Mul(hn::Sub(to, from), splat(state_of(memory).derivative_scale)).raw;
}

inline FRAGPLAY_HANDLER(difference_across) {
#define FRAGPLAY_ROW(n) r##n = slope(hn::DupEven(Floats{r##n}), hn::DupOdd(Floats{r##n}), memory);
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(FRAGPLAY_THIS_INSTRUCTION.next());
}

inline FRAGPLAY_HANDLER(difference_up) {
  r0 = r1 = slope(Floats{r0}, Floats{r1}, memory);
  r2 = r3 = slope(Floats{r2}, Floats{r3}, memory);
  r4 = r5 = slope(Floats{r4}, Floats{r5}, memory);
  r6 = r7 = slope(Floats{r6}, Floats{r7}, memory);
  FRAGPLAY_GO_TO(FRAGPLAY_THIS_INSTRUCTION.next());
}

inline FRAGPLAY_HANDLER(spread_over_quad) {
  r0 = r1 = hn::DupEven(Floats{r0}).raw;
  r2 = r3 = hn::DupEven(Floats{r2}).raw;
  r4 = r5 = hn::DupEven(Floats{r4}).raw;
  r6 = r7 = hn::DupEven(Floats{r6}).raw;
  FRAGPLAY_GO_TO(FRAGPLAY_THIS_INSTRUCTION.next());
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
