#pragma once

#include <optional>
#include <vector>

#include "cpu/passes/variable_state.h"

// What SsaBuilder needs to know of a block or a loop before it walks into it.
namespace fragplay::cpu {

// For each variable that stays one, what it is in the new program.
using MemoryVariables = std::vector<std::optional<VariableId>>;

// Either keeps selects from standing for a block's branches.
struct BlockFacts {
  bool is_left_early = false;  // by an exit to a block around it
  bool has_effects = false;    // or a loop
};

// One for each label.
[[nodiscard]] std::vector<BlockFacts> survey_blocks(const IrProgram& program, const Nesting& nesting,
                                                    const MemoryVariables& in_memory);

// The slots that one round of the loop may leave for the next, in order.
[[nodiscard]] std::vector<VariableState::Slot> slots_carried_by(Value loop, const IrProgram& program,
                                                                const Nesting& nesting, const VariableState& state,
                                                                const MemoryVariables& in_memory);

}  // namespace fragplay::cpu
