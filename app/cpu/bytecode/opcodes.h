#pragma once

#include <cassert>

#include "cpu/ir/ops.h"

// What a step of the bytecode does: one of the IR's ops, under the same number, or one that runs the tiles.
namespace fragplay::cpu {

// clang-format off
// X(name, operand count)
#define FRAGPLAY_MACHINE_OPS(X)                                                              \
  X(halt, 0)                                                                                 \
  X(gate, 1)   /* stops a tile that has few active pixels, so that they can be packed */     \
  X(unpack, 0) /* stops a packed tile at the end of its gate's block */                      \
  X(move, 1)   /* copies an operand that is too far away for an instruction's head */        \
  X(mark, 0)   /* says which line is running, for a profile */                               \
  X(probe, 0)  /* reports the step before it, for a trace */

enum class Opcode : std::uint8_t {
  FRAGPLAY_BASIC_OPS(FRAGPLAY_AS_ENUM) FRAGPLAY_FUSED_OPS(FRAGPLAY_AS_ENUM) FRAGPLAY_PIXEL_OPS(FRAGPLAY_AS_ENUM)
  FRAGPLAY_MACHINE_OPS(FRAGPLAY_AS_ENUM)
};
// clang-format on

inline constexpr int kOpcodeCount = static_cast<int>(Opcode::probe) + 1;

constexpr bool comes_from_ir(Opcode opcode) { return opcode < Opcode::halt; }

constexpr Opcode opcode_of(Op op) {
  assert(comes_from_ir(static_cast<Opcode>(op)));
  return static_cast<Opcode>(op);
}

constexpr Op op_of(Opcode opcode) {
  assert(comes_from_ir(opcode));
  return static_cast<Op>(opcode);
}

#define FRAGPLAY_AS_INFO(name, arity) OpInfo{#name, arity},
inline constexpr std::array kMachineOpInfo{FRAGPLAY_MACHINE_OPS(FRAGPLAY_AS_INFO)};
#undef FRAGPLAY_AS_INFO

constexpr const OpInfo& info(Opcode opcode) {
  if (comes_from_ir(opcode)) return info(op_of(opcode));
  return kMachineOpInfo[static_cast<int>(opcode) - static_cast<int>(Opcode::halt)];
}

constexpr bool has(Opcode opcode, OpTrait trait) { return comes_from_ir(opcode) && has(op_of(opcode), trait); }
constexpr bool is_arithmetic(Opcode opcode) { return comes_from_ir(opcode) && is_arithmetic(op_of(opcode)); }
constexpr bool reads_texture(Opcode opcode) { return comes_from_ir(opcode) && reads_texture(op_of(opcode)); }
// Whether it computes a value for each pixel.
constexpr bool has_result(Opcode opcode) {
  return opcode == Opcode::load || (comes_from_ir(opcode) && is_pure(op_of(opcode)));
}

}  // namespace fragplay::cpu
