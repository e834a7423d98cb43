#pragma once

#include <compare>
#include <vector>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {

// A test that, where it holds, makes an operand needless: as with a factor of 0, or the losing side of a select.
struct Guard {
  enum class Holds : std::uint8_t { at_zero, at_one, if_false, if_true };
  Value tested;
  Holds holds;

  auto operator<=>(const Guard&) const = default;
};

// A guess at how often it holds for a whole tile.
[[nodiscard]] float chance_of(Guard guard, const IrProgram& program);

struct GuardedOperand {
  Guard guard;
  Value user;
  int position;
};

// Those whose guards may well hold for whole tiles, in the order of their users.
[[nodiscard]] std::vector<GuardedOperand> find_guarded_operands(const IrProgram& program, const Divergence& divergence);

}  // namespace fragplay::cpu
