#include "cpu/passes/variable_state.h"

#include <algorithm>

#include "cpu/ir/limits.h"

namespace fragplay::cpu {

VariableState::VariableState(const IrProgram& program, const Nesting& nesting)
    : first_slot_(program.variables.size()),
      first_access_(program.variables.size()),
      last_load_(program.variables.size()) {
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    if (!accesses_variable(instr.op)) continue;
    const VariableId variable = instr.variable();
    if (first_access_[variable] == 0) {
      first_access_[variable] = index;
      first_slot_[variable] = static_cast<Slot>(owner_.size());
      owner_.insert(owner_.end(), program.variables[variable].slots, variable);
      check_inlined_size(owner_.size());
    }
    if (instr.op != Op::load) continue;
    // A load in a loop may see what the loop's last round stored after it.
    const Value loop = nesting.loop_entered_between(first_access_[variable], index);
    last_load_[variable] = std::max(last_load_[variable], loop != 0 ? nesting.closer[loop] + 1 : index);
  }
  values_.resize(owner_.size(), kZero);
}

void VariableState::set(Slot slot, Value value) {
  if (values_[slot] != value) history_.emplace_back(slot, std::exchange(values_[slot], value));
}

void VariableState::go_back(std::size_t moment) {
  for (; history_.size() > moment; history_.pop_back()) values_[history_.back().first] = history_.back().second;
}

void VariableState::add_changed(std::size_t first, std::size_t last, Value position, std::vector<Slot>& slots) const {
  for (std::size_t index = first; index < last; ++index) {
    if (is_live(owner_[history_[index].first], position)) slots.push_back(history_[index].first);
  }
  sort_and_unique(slots);
}

}  // namespace fragplay::cpu
