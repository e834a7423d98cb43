#pragma once

#include "cpu/simd/handler.h"

// The handlers that decide which pixels go where.
namespace fragplay::cpu::FRAGPLAY_SIMD {

HWY_INLINE void stop_at(const CodeWord* resume, std::byte* memory, Stop reason) {
  state_of(memory).resume = resume;
  state_of(memory).stop = reason;
}

template <bool kInLoop>
FRAGPLAY_HANDLER(gate) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  std::uint32_t round = 0;
  if constexpr (kInLoop) {
    std::byte* const counter = instruction.scalar();
    round = read<std::uint32_t>(counter);
    write(counter, round + 1);
  }
  const std::uint32_t number = instruction.number();
  const std::uint32_t period = instruction.number();
  const auto most_active = static_cast<int>(instruction.number());
  if (kInLoop && (round == 0 || (round & (period - 1)) != 0)) FRAGPLAY_GO_TO(instruction.next());
  TileState& state = state_of(memory);
  const int count = std::popcount(static_cast<std::uint64_t>(state.active)) +
                    std::popcount(static_cast<std::uint64_t>(state.active >> 64));
  if (count > most_active) FRAGPLAY_GO_TO(instruction.next());
  state.active_count = count;
  state.gate = number;
  state.gate_round = round;
  stop_at(instruction.next().code(), memory, Stop::gate);
}

inline FRAGPLAY_HANDLER(unpack) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  if (instruction.number() != state_of(memory).unpack) FRAGPLAY_GO_TO(instruction.next());
  stop_at(nullptr, memory, Stop::unpack);
}

// Does the `end` instruction. If still no pixel is active, that of the block around it comes next.
// A block's mask is empty whenever no pixel waits in it, so nothing needs to clear it at the block's start.
inline FRAGPLAY_HANDLER(rejoin) {
  EncodedStep end = FRAGPLAY_THIS_INSTRUCTION;
  std::byte* const waiting = end.scalar();
  const CodeWord* const outer_end = end.target();
  const TileMask active = active_pixels(memory) | read<TileMask>(waiting);
  write<TileMask>(waiting, 0);
  write(&state_of(memory).active, active);
  if (active != 0) FRAGPLAY_GO_TO(end.next());
  FRAGPLAY_GO_TO(EncodedStep(outer_end, memory));
}

// Now and then a loop returns to the driver, which can cancel it.
inline FRAGPLAY_HANDLER(repeat) {
  const CodeWord* const top = FRAGPLAY_THIS_INSTRUCTION.target();
  if (HWY_LIKELY(--state_of(memory).loop_rounds_left > 0)) FRAGPLAY_GO_TO(EncodedStep(top, memory));
  stop_at(top, memory, Stop::pause);
}

template <std::uint32_t kKey>
FRAGPLAY_HANDLER(exit_block) {
  static constexpr Variant kVariant = Variant::from_key(kKey);
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const Offset tagged_mask = instruction.offset();
  const CodeWord* const target = instruction.target();
  const TileMask active = active_pixels(memory);
  TileMask leaving = active;
  if constexpr (kVariant.op != Opcode::exit) {
    const Input<fields_of(kVariant)[0]> a(instruction);
    const Input<fields_of(kVariant)[1]> b(instruction);
    const auto test = [&](int row, Raw accumulator) {
      const Floats left = a.row(row, accumulator);
      return lanes_where(apply<op_of(kVariant.op)>(left, b.row(row, accumulator), left));
    };
    const auto inverter = static_cast<std::uint64_t>(-std::int64_t{tagged_mask & kInvertedTag});
    if constexpr (kVariant.count(Place::scalar) == info(kVariant.op).arity) {
      if ((bits_of(test(0, r0)) & 1) == (inverter & 1)) FRAGPLAY_GO_TO(instruction.next());
    } else {
      const auto four_rows = [&](int first, Raw ra, Raw rb, Raw rc, Raw rd) {
        const std::uint64_t met =
            bits_of(test(first, ra), test(first + 1, rb), test(first + 2, rc), test(first + 3, rd));
        return met ^ inverter >> (64 - 4 * kLanes);
      };
      leaving &= four_rows(0, r0, r1, r2, r3) | TileMask{four_rows(4, r4, r5, r6, r7)} << 4 * kLanes;
    }
  }
  if constexpr (kVariant.sink == Sink::jump) {
    FRAGPLAY_GO_TO(EncodedStep(target, memory));
  } else {
    std::byte* const waiting = memory + (tagged_mask & ~kInvertedTag);
    write(waiting, read<TileMask>(waiting) | leaving);
    write(&state_of(memory).active, active ^ leaving);
    if (active != leaving) FRAGPLAY_GO_TO(instruction.next());
    FRAGPLAY_GO_TO(EncodedStep(target, memory));
  }
}

inline FRAGPLAY_HANDLER(discard) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  TileState& state = state_of(memory);
  state.writable &= ~state.active;
  write(instruction.scalar(), state.writable == 0 ? ~0U : 0U);
  FRAGPLAY_GO_TO(instruction.next());
}

inline FRAGPLAY_HANDLER(mark_line) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  state_of(memory).running_line->store(instruction.number(), std::memory_order_relaxed);
  FRAGPLAY_GO_TO(instruction.next());
}

inline FRAGPLAY_HANDLER(probe) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  TileState& state = state_of(memory);
  float* const to = state.accumulator.data();
  FRAGPLAY_EACH_ROW(FRAGPLAY_STORE_ROW)
  state.probe(state.observer, state, instruction.number());
  FRAGPLAY_GO_TO(instruction.next());
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
