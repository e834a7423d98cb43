#pragma once

#include <vector>

#include "cpu/bytecode/register_allocator.h"

namespace fragplay::cpu {

// A place before much work that few of a tile's pixels may reach: a costly branch, or a late round of a loop. There,
// the pixels of several tiles can be packed into one until the end of the innermost divergent block:
// see tile_scheduler.h.
struct GatePlan {
  Value after;                                 // the instruction that it follows
  std::uint32_t period;                        // in a loop, the rounds from one stop to the next; else 0
  float most_active;                           // the largest share of a tile for which packing should pay
  std::vector<VirtualRegister> read, written;  // what the packed pixels need, and what they must bring back
};

// In the program's order.
[[nodiscard]] std::vector<GatePlan> plan_gates(const IrProgram& program, const Divergence& divergence,
                                               const RegisterAllocator& allocator);

}  // namespace fragplay::cpu
