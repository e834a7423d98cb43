#include "cpu/passes/survey.h"

namespace fragplay::cpu {

std::vector<BlockFacts> survey_blocks(const IrProgram& program, const Nesting& nesting,
                                      const MemoryVariables& in_memory) {
  std::vector<BlockFacts> facts(program.label_count);
  std::vector<Value> farthest_target(program.size(), program.size());
  std::vector<bool> has_effects(program.size());
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    const Value around = nesting.parent[index];
    const bool writes_memory = (instr.op == Op::store || instr.op == Op::clear) && in_memory[instr.variable()];
    if (writes_memory || has_effect(instr.op) || instr.op == Op::repeat) {
      has_effects[around] = true;
    }
    if (instr.op == Op::exit) {
      farthest_target[around] = std::min(farthest_target[around], nesting.begin_of[instr.label()]);
    }
    if (instr.op != Op::end && instr.op != Op::repeat) continue;
    const Value outer = nesting.parent[around];
    farthest_target[outer] = std::min(farthest_target[outer], farthest_target[around]);
    if (has_effects[around]) has_effects[outer] = true;
    if (instr.op == Op::end) facts[instr.label()] = {farthest_target[around] < around, has_effects[around]};
  }
  return facts;
}

std::vector<VariableState::Slot> slots_carried_by(Value loop, const IrProgram& program, const Nesting& nesting,
                                                  const VariableState& state, const MemoryVariables& in_memory) {
  std::vector<VariableState::Slot> slots;
  std::vector<VariableId> whole;
  for (Value index = loop; index < nesting.closer[loop]; ++index) {
    const Instr& instr = program.code[index];
    if (instr.op != Op::store && instr.op != Op::clear) continue;
    if (in_memory[instr.variable()] || !state.is_live(instr.variable(), loop)) continue;
    if (instr.op == Op::clear || instr.args[0] != kZero) {
      whole.push_back(instr.variable());
    } else {
      const auto slot =
          state.slot(instr.variable(), std::min(instr.first_slot(), program.variables[instr.variable()].slots - 1));
      if (slots.empty() || slots.back() != slot) slots.push_back(slot);
    }
  }
  sort_and_unique(whole);
  for (const VariableId variable : whole) {
    for (std::uint32_t offset = 0; offset < program.variables[variable].slots; ++offset) {
      slots.push_back(state.slot(variable, offset));
    }
  }
  sort_and_unique(slots);
  return slots;
}

}  // namespace fragplay::cpu
