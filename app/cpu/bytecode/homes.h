#pragma once

#include <cstdint>
#include <vector>

#include "cpu/ir/program.h"
#include "cpu/passes/passes.h"

namespace fragplay::cpu {

// Gives each value and variable a home, and lets them share one wherever that saves a copy: a value that is stored to
// a variable is then computed straight into it, and a load from it costs nothing.
class Homes {
 public:
  using Home = std::uint32_t;

  Homes(const IrProgram& program, const Divergence& divergence);

  [[nodiscard]] Home of_value(Value value) const { return leader_[value]; }
  [[nodiscard]] Home of_variable(VariableId variable) const { return leader_[program_.size() + variable]; }
  [[nodiscard]] std::size_t count() const { return leader_.size(); }
  // Whether a store to a merged variable must leave the idle pixels' values alone.
  [[nodiscard]] bool is_masked(Value store) const { return masked_[store]; }

  [[nodiscard]] bool is_live_after(Home home, Value instruction) const;
  [[nodiscard]] std::uint32_t slots_of(Home home) const;

  // Linear scan. Fills in the first register of each home that is `needed`, and returns how many there are in all.
  // Arrays come last, so that an instruction's head reaches the others.
  std::uint32_t allocate(const std::vector<bool>& needed, std::vector<std::uint32_t>& first_register) const;

 private:
  // Instruction n reads at time 2n and writes at 2n + 1. Both ends are included.
  struct Span {
    std::uint32_t first, last;
    auto operator<=>(const Span&) const = default;
  };
  using Lifetime = std::vector<Span>;

  void find_value_lifetimes();
  void find_variable_lifetime(VariableId variable, const std::vector<Value>& accesses);
  void find_merged_lifetime(VariableId variable, const std::vector<Value>& accesses);
  [[nodiscard]] std::uint32_t end_of_use(Value definition, Value use) const;
  [[nodiscard]] bool may_share(Value value, VariableId variable) const;
  Home find(Home home);
  void unite(Home a, Home b);
  void unite_if_apart(Home a, Home b);

  const IrProgram& program_;
  const Divergence& divergence_;
  Nesting nesting_;
  std::vector<Home> leader_;  // values, then variables
  std::vector<Lifetime> lifetimes_;
  std::vector<bool> masked_;
};

}  // namespace fragplay::cpu
