#pragma once

#include <optional>
#include <vector>

#include "cpu/ir/program.h"

namespace fragplay::cpu {

// A sine that is scaled up this much and then rounded is a hash.
inline constexpr float kHashGain = 50;

constexpr bool is_linear(Op op) {
  return op == Op::add || op == Op::sub || op == Op::mul || op == Op::div || op == Op::neg;
}
constexpr bool is_sine(Op op) { return op == Op::sin || op == Op::cos; }

inline std::optional<float> number_of(const Instr& instr) {
  return instr.op == Op::constant ? std::optional(std::bit_cast<float>(instr.bits())) : std::nullopt;
}

// For each value whose last bit can matter, how much it is scaled up before that; else 0. floor(41. / 41.) must be 1,
// and a hash must not depend on its surroundings.
[[nodiscard]] std::vector<float> find_gains(const IrProgram& program);

}  // namespace fragplay::cpu
