#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "cpu/ir/program.h"

namespace fragplay::cpu {

template <class Items>
void sort_and_unique(Items& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// The value that each slot of each variable holds on the path being followed, with a history to go back through.
class VariableState {
 public:
  using Slot = std::uint32_t;
  using Changes = std::vector<std::pair<Slot, Value>>;

  VariableState(const IrProgram& program, const Nesting& nesting);

  [[nodiscard]] Slot slot(VariableId variable, std::uint32_t offset = 0) const {
    return first_slot_[variable] + offset;
  }
  [[nodiscard]] Value get(Slot slot) const { return values_[slot]; }
  void set(Slot slot, Value value);

  // Whether what the variable holds at this instruction may be loaded later.
  [[nodiscard]] bool is_live(VariableId variable, Value position) const {
    return first_access_[variable] < position && position < last_load_[variable];
  }

  [[nodiscard]] std::size_t now() const { return history_.size(); }
  void go_back(std::size_t moment);
  // Adds to `slots`, which stays sorted, those that were set between two moments and are live at `position`.
  void add_changed(std::size_t first, std::size_t last, Value position, std::vector<Slot>& slots) const;

 private:
  std::vector<Slot> first_slot_;
  std::vector<Value> first_access_, last_load_;
  std::vector<VariableId> owner_;
  std::vector<Value> values_;
  Changes history_;  // each with the value before
};

}  // namespace fragplay::cpu
