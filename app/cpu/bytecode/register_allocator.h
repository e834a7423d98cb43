#pragma once

#include <cstdint>
#include <vector>

#include "cpu/ir/program.h"
#include "cpu/passes/passes.h"

namespace fragplay::cpu {

using VirtualRegister = std::uint32_t;

// Register coalescing, then linear scan. Each value and variable has a virtual register, and they share one wherever
// that saves a copy: a value that is stored to a variable is then computed straight into it, and a load costs nothing.
class RegisterAllocator {
 public:
  RegisterAllocator(const IrProgram& program, const Divergence& divergence);

  [[nodiscard]] VirtualRegister of_value(Value value) const { return leader_[value]; }
  [[nodiscard]] VirtualRegister of_variable(VariableId variable) const { return leader_[program_.size() + variable]; }
  [[nodiscard]] std::size_t count() const { return leader_.size(); }
  // Whether a store to a merged variable must leave the idle pixels' values alone.
  [[nodiscard]] bool is_masked(Value store) const { return masked_[store]; }

  [[nodiscard]] bool is_live_after(VirtualRegister reg, Value instruction) const;
  [[nodiscard]] std::uint32_t slots_of(VirtualRegister reg) const;

  // Linear scan. Fills in the first register of each virtual register that is `needed`, and returns how many there are
  // in all. Arrays come last, so that an instruction's head reaches the others.
  std::uint32_t allocate(const std::vector<bool>& needed, std::vector<std::uint32_t>& first_register) const;

 private:
  // Instruction n reads at time 2n and writes at 2n + 1. Both ends are included.
  struct Interval {
    std::uint32_t first, last;
    auto operator<=>(const Interval&) const = default;
  };
  using Lifetime = std::vector<Interval>;

  void find_value_lifetimes();
  void find_variable_lifetime(VariableId variable, const std::vector<Value>& accesses);
  void find_merged_lifetime(VariableId variable, const std::vector<Value>& accesses);
  [[nodiscard]] std::uint32_t end_of_use(Value definition, Value use) const;
  [[nodiscard]] bool may_coalesce(Value value, VariableId variable) const;
  VirtualRegister find(VirtualRegister reg);
  void coalesce(VirtualRegister a, VirtualRegister b);
  void coalesce_unless_interfering(VirtualRegister a, VirtualRegister b);

  const IrProgram& program_;
  const Divergence& divergence_;
  Nesting nesting_;
  std::vector<VirtualRegister> leader_;  // values, then variables
  std::vector<Lifetime> lifetimes_;
  std::vector<bool> masked_;
};

}  // namespace fragplay::cpu
