// Each run is scheduled from its end. After an instruction comes, going backwards, one of its operands if nothing else
// still needs that; otherwise the last instruction left. The source's order is a good guide to what is live together,
// so an operand is not pulled from far behind.
#include <algorithm>
#include <ranges>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

constexpr Value kFarthestPull = 48;

class RunScheduler {
 public:
  explicit RunScheduler(const IrProgram& program)
      : program_(program),
        divergence_(program),
        uses_(count_uses(program)),
        waiting_users_(program.size()),
        done_(program.size()),
        followers_(program.size()) {}

  // Appends the instructions from `first` up to `last`, which is the control instruction that ends them.
  void schedule(Value first, Value last, std::vector<Value>& order) {
    first_ = first;
    std::vector<Value> openers;
    for (Value index = first; index <= last; ++index) {
      const Instr& instr = program_.code[index];
      if (const Value leader = leader_of(index); leader != index) {
        followers_[leader].push_back(index);
        done_[index] = true;
      } else if (instr.op == Op::load && program_.variables[instr.variable()].kind != Variable::Kind::memory) {
        openers.push_back(index);
        done_[index] = true;
      } else {
        for (const Value arg : instr.operands()) waiting_users_[leader_of(arg)] += arg >= first;
      }
    }

    // A value for the next round of a loop is best computed last, when it can take the place of this round's.
    backwards_.clear();
    frontier_ = last;
    if (program_.code[last].op == Op::repeat) {
      for (Value index = last; index == last || (index >= first && is_carried_store(index)); --index) take(index);
      for (const Value store : std::vector(backwards_)) take_chain(best_operand(store));
    }
    for (frontier_ = last + 1; frontier_-- > first;) take_chain(frontier_);

    order.insert(order.end(), openers.begin(), openers.end());
    for (const Value opener : openers) append_followers(opener, order);
    for (const Value index : std::views::reverse(backwards_)) {
      order.push_back(index);
      append_followers(index, order);
    }
  }

 private:
  void take(Value index) {
    done_[index] = true;
    backwards_.push_back(index);
    for (const Value arg : program_.code[index].operands()) waiting_users_[leader_of(arg)] -= arg >= first_;
  }

  void take_chain(Value last) {
    for (Value next = last; next != kZero && !done_[next]; next = best_operand(next)) take(next);
  }

  [[nodiscard]] bool is_carried_store(Value index) const {
    const Instr& instr = program_.code[index];
    return instr.op == Op::store && program_.variables[instr.variable()].kind == Variable::Kind::carried;
  }

  // A component comes right after its sample, and a store to a merged variable right after its value.
  [[nodiscard]] Value leader_of(Value index) const {
    const Instr& instr = program_.code[index];
    if (instr.op == Op::component) return instr.args[0];
    const bool merges = instr.op == Op::store && program_.variables[instr.variable()].kind == Variable::Kind::merged;
    if (merges && instr.args[1] >= first_ && is_arithmetic(program_.code[instr.args[1]].op)) return instr.args[1];
    return index;
  }

  void append_followers(Value leader, std::vector<Value>& order) const {
    order.insert(order.end(), followers_[leader].begin(), followers_[leader].end());
  }

  [[nodiscard]] Value best_operand(Value user) const {
    Value best = kZero;
    for (const Value arg : program_.code[user].operands()) {
      const Op op = program_.code[arg].op;
      const bool free = arg >= first_ && !done_[arg] && waiting_users_[arg] == 0 && is_pure(op);
      if (!free || divergence_.values[arg] != divergence_.values[user] || arg + kFarthestPull < frontier_) continue;
      // One that has no other user need not be stored at all.
      if (best == kZero || std::pair(uses_[arg] == 1, arg) > std::pair(uses_[best] == 1, best)) best = arg;
    }
    return best;
  }

  const IrProgram& program_;
  Divergence divergence_;
  std::vector<std::uint32_t> uses_, waiting_users_;
  std::vector<bool> done_;
  std::vector<std::vector<Value>> followers_;
  std::vector<Value> backwards_;
  Value first_ = 0, frontier_ = 0;
};

}  // namespace

IrProgram order_for_accumulator(IrProgram program) {
  std::vector<Value> order(program.prologue_size);
  for (Value index = 0; index < program.prologue_size; ++index) order[index] = index;
  RunScheduler scheduler(program);
  Value first = program.prologue_size;
  for (Value index = first; index < program.size(); ++index) {
    if (!ends_run(program.code[index].op) && index + 1 < program.size()) continue;
    scheduler.schedule(first, index, order);
    first = index + 1;
  }
  return reorder(std::move(program), order);
}

}  // namespace fragplay::cpu
