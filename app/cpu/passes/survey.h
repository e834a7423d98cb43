#pragma once

#include <vector>

#include "cpu/passes/variable_state.h"

// What `simplify` needs to know of a block or a loop before it walks into it. `in_memory` says which variables stay
// variables.
namespace fragplay::cpu {

// Either keeps selects from standing for a block's branches.
struct BlockFacts {
  bool is_left_early = false;  // by an exit to a block around it
  bool has_effects = false;    // or a loop
};

// One for each label.
[[nodiscard]] std::vector<BlockFacts> survey_blocks(const IrProgram& program, const Nesting& nesting,
                                                    const std::vector<bool>& in_memory);

// The slots that one round of the loop may leave for the next, in order.
[[nodiscard]] std::vector<VariableState::Slot> slots_carried_by(Value loop, const IrProgram& program,
                                                                const Nesting& nesting, const VariableState& state,
                                                                const std::vector<bool>& in_memory);

}  // namespace fragplay::cpu
