#include "cpu/bytecode/register_allocator.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <queue>
#include <utility>

#include "cpu/ir/limits.h"

namespace fragplay::cpu {

RegisterAllocator::RegisterAllocator(const IrProgram& program, const Divergence& divergence)
    : program_(program),
      divergence_(divergence),
      nesting_(program),
      leader_(program.size() + program.variables.size()),
      lifetimes_(leader_.size()),
      masked_(program.size()) {
  std::iota(leader_.begin(), leader_.end(), 0);
  find_value_lifetimes();

  std::vector<std::vector<Value>> accesses(program.variables.size());
  std::vector<Value> copies;
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    if (!accesses_variable(instr.op)) continue;
    accesses[instr.variable()].push_back(index);
    if (program.variables[instr.variable()].kind != Variable::Kind::memory) copies.push_back(index);
  }
  for (VariableId variable = 0; variable < accesses.size(); ++variable) {
    if (!accesses[variable].empty()) find_variable_lifetime(variable, accesses[variable]);
  }

  // The copies of inner loops have first choice.
  std::ranges::stable_sort(copies, std::greater(), [this](Value index) { return nesting_.loop[index]; });
  for (const Value index : copies) {
    const Instr& instr = program.code[index];
    const Value value = instr.op == Op::load ? index : instr.args[1];
    if (!masked_[index] && may_coalesce(value, instr.variable()))
      coalesce_unless_interfering(value, program.size() + instr.variable());
  }
  for (VirtualRegister reg = 0; reg < leader_.size(); ++reg) leader_[reg] = find(reg);
}

std::uint32_t RegisterAllocator::end_of_use(Value definition, Value use) const {
  const Value loop = nesting_.loop_entered_between(definition, use);
  return 2 * (loop != 0 ? nesting_.closer[loop] : use);
}

void RegisterAllocator::find_value_lifetimes() {
  for (Value index = program_.prologue_size; index < program_.size(); ++index) {
    const Instr& instr = program_.code[index];
    // All of a texel's components are written at once.
    const Value written_by = instr.op == Op::component ? instr.args[0] : index;
    if (has_value(instr.op)) {
      lifetimes_[index] = {{2 * written_by + 1, 2 * index + 1}};
    }
    for (const Value arg : instr.operands()) {
      if (arg < program_.prologue_size) continue;
      Interval& interval = lifetimes_[arg].front();
      interval.last = std::max(interval.last, end_of_use(arg, index));
    }
  }
}

void RegisterAllocator::find_variable_lifetime(VariableId variable, const std::vector<Value>& accesses) {
  Lifetime& lifetime = lifetimes_[program_.size() + variable];
  const Value first = accesses.front();
  const Value last = accesses.back();
  switch (program_.variables[variable].kind) {
    case Variable::Kind::memory: lifetime = {{2 * first, end_of_use(first, last) + 1}}; break;
    case Variable::Kind::merged: find_merged_lifetime(variable, accesses); break;
    case Variable::Kind::carried:
      if (accesses.size() == 3) {
        lifetime = {{2 * first + 1, 2 * accesses[1]}, {2 * last + 1, end_of_use(first, last)}};
      } else {
        lifetime = {{2 * first + 1, end_of_use(first, last)}};
      }
      break;
  }
}

void RegisterAllocator::find_merged_lifetime(VariableId variable, const std::vector<Value>& accesses) {
  const VirtualRegister reg = program_.size() + variable;
  const Value load = accesses.back();
  const auto stores = std::span(accesses).first(accesses.size() - 1);
  if (stores.empty()) {
    lifetimes_[reg] = {{2 * load, 2 * load}};
    return;
  }
  if (!divergence_.labels[program_.variables[variable].label]) {
    // The whole tile takes one exit, so the code between the others and the end is free to use the virtual register.
    for (Value store : stores.first(stores.size() - 1)) {
      const std::uint32_t written = 2 * store + 1;
      while (store < load && program_.code[store].op != Op::exit) ++store;
      lifetimes_[reg].push_back({written, 2 * store});
    }
    lifetimes_[reg].push_back({2 * stores.back() + 1, 2 * load});
    return;
  }

  // The first store has no earlier value to spare, unless a loop brings it round again.
  const Value loop = nesting_.loop_entered_between(nesting_.loop[load], stores.front());
  for (const Value store : stores) masked_[store] = loop != 0 || store != stores.front();
  lifetimes_[reg] = {{loop != 0 ? 2 * loop : 2 * stores.front() + 1, 2 * load}};

  // In `if (c) x = f(x)`, the variable holds the old x until the second store, so they can share while both are live.
  const Value old = program_.code[stores.front()].args[1];
  if (loop != 0 || stores.size() < 2 || !may_coalesce(old, variable) || find(old) != old) return;
  const Value second_loop = nesting_.loop_entered_between(stores.front(), stores[1]);
  if (lifetimes_[old].back().last <= 2 * (second_loop != 0 ? second_loop : stores[1])) coalesce(reg, old);
}

bool RegisterAllocator::may_coalesce(Value value, VariableId variable) const {
  return value >= program_.prologue_size && divergence_.values[value] == divergence_.variables[variable];
}

VirtualRegister RegisterAllocator::find(VirtualRegister reg) {
  while (leader_[reg] != reg) reg = leader_[reg] = leader_[leader_[reg]];
  return reg;
}

void RegisterAllocator::coalesce(VirtualRegister a, VirtualRegister b) {
  Lifetime both;
  std::ranges::merge(lifetimes_[a], lifetimes_[b], std::back_inserter(both));
  lifetimes_[a].clear();
  for (const Interval& interval : both) {
    if (lifetimes_[a].empty() || interval.first > lifetimes_[a].back().last + 1) {
      lifetimes_[a].push_back(interval);
    } else {
      lifetimes_[a].back().last = std::max(lifetimes_[a].back().last, interval.last);
    }
  }
  lifetimes_[b] = {};
  leader_[b] = a;
}

void RegisterAllocator::coalesce_unless_interfering(VirtualRegister a, VirtualRegister b) {
  a = find(a);
  b = find(b);
  if (a == b) return;
  auto mine = lifetimes_[a].begin();
  for (const Interval& theirs : lifetimes_[b]) {
    while (mine != lifetimes_[a].end() && mine->last < theirs.first) ++mine;
    if (mine != lifetimes_[a].end() && mine->first <= theirs.last) return;
  }
  coalesce(a, b);
}

bool RegisterAllocator::is_live_after(VirtualRegister reg, Value instruction) const {
  const auto interval = std::ranges::upper_bound(lifetimes_[reg], 2 * instruction + 1, {}, &Interval::last);
  return interval != lifetimes_[reg].end() && interval->first <= 2 * instruction + 1;
}

std::uint32_t RegisterAllocator::slots_of(VirtualRegister reg) const {
  return reg < program_.size() ? 1 : program_.variables[reg - program_.size()].slots;
}

std::uint32_t RegisterAllocator::allocate(const std::vector<bool>& needed,
                                          std::vector<std::uint32_t>& first_register) const {
  std::vector<std::pair<std::uint32_t, VirtualRegister>> by_start;
  for (VirtualRegister reg = 0; reg < count(); ++reg) {
    if (needed[reg]) by_start.emplace_back(lifetimes_[reg].front().first, reg);
  }
  std::ranges::sort(by_start);

  using Ending = std::pair<std::uint32_t, VirtualRegister>;
  std::priority_queue<Ending, std::vector<Ending>, std::greater<>> occupied;
  std::map<std::uint32_t, std::vector<std::uint32_t>> vacant;  // by size; the latest is likeliest to be in the cache
  std::uint32_t singles = 0;
  std::uint32_t in_arrays = 0;
  for (const auto& [start, reg] : by_start) {
    for (; !occupied.empty() && occupied.top().first < start; occupied.pop()) {
      vacant[slots_of(occupied.top().second)].push_back(first_register[occupied.top().second]);
    }
    std::vector<std::uint32_t>& candidates = vacant[slots_of(reg)];
    if (candidates.empty()) {
      std::uint32_t& taken = slots_of(reg) == 1 ? singles : in_arrays;
      candidates.push_back(std::exchange(taken, taken + slots_of(reg)));
      check_pixel_memory(singles + in_arrays);
    }
    first_register[reg] = candidates.back();
    candidates.pop_back();
    occupied.emplace(lifetimes_[reg].back().last, reg);
  }
  for (const auto& [start, reg] : by_start) {
    if (slots_of(reg) > 1) first_register[reg] += singles;
  }
  return singles + in_arrays;
}

}  // namespace fragplay::cpu
