// Where a guard can make operands needless, their slice moves into a block that the guard's pixels leave at once:
//
//   store 0; begin; exit if the guard holds; the slice; store the operand; end; load
#include <algorithm>
#include <map>
#include <ranges>
#include "cpu/passes/guards.h"
#include "cpu/passes/slicer.h"

namespace fragplay::cpu {
namespace {

// In the units of OpInfo::cost. The figures come from timing a sample of real shaders.
constexpr float kCostOfBlock = 15;
constexpr float kCostOfResult = 4;
constexpr int kRounds = 2;  // each can nest blocks within those of the one before

class Skipper {
 public:
  Skipper(const IrProgram& input, VariableId first_own_variable)
      : input_(input),
        first_own_variable_(first_own_variable),
        divergence_(input),
        nesting_(input),
        slicer_(input, nesting_, divergence_),
        out_(input),
        one_(append(Instr::constant(std::bit_cast<std::uint32_t>(1.0F)))) {}

  IrProgram run() && {
    // From the last, so that the widest slice has first choice.
    const std::vector<Batch> batches = find_batches();
    for (const Batch& batch : std::views::reverse(batches)) try_to_skip(batch);

    std::vector<Value> order;
    for (Value index = 0; index < input_.size(); ++index) {
      if (index == input_.prologue_size) order.push_back(one_);
      if (const auto blocks = blocks_before_.find(index); blocks != blocks_before_.end())
        order.insert(order.end(), blocks->second.begin(), blocks->second.end());
      if (!slicer_.is_claimed(index)) order.push_back(index);
    }
    IrProgram result = reorder(std::move(out_), order);
    result.prologue_size = input_.prologue_size + 1;
    return result;
  }

 private:
  // Operands with one guard, whose users are on one level, and that are all computed before the first of those.
  using Batch = std::vector<GuardedOperand>;

  [[nodiscard]] Value value_of(const GuardedOperand& operand) const {
    return input_.code[operand.user].args[operand.position];
  }

  [[nodiscard]] std::vector<Batch> find_batches() const {
    std::vector<Batch> batches;
    std::map<std::pair<Guard, Value>, std::size_t> latest;
    for (const GuardedOperand& operand : find_guarded_operands(input_, divergence_)) {
      const Instr& source = input_.code[value_of(operand)];
      if (source.op == Op::load && source.variable() >= first_own_variable_) continue;
      const auto [place, is_new] = latest.try_emplace({operand.guard, nesting_.parent[operand.user]});
      if (is_new || value_of(operand) >= batches[place->second].front().user) {
        place->second = batches.size();
        batches.emplace_back();
      }
      batches[place->second].push_back(operand);
    }
    return batches;
  }

  void try_to_skip(const Batch& batch) {
    const auto [guard, first_user, position] = batch.front();
    if (slicer_.is_claimed(first_user)) return;
    std::vector<Value> results;
    for (const GuardedOperand& operand : batch) results.push_back(value_of(operand));
    const Slice slice = slicer_.slice_for(results, nesting_.parent[first_user]);
    const auto is_in_slice = [&](Value value) { return std::ranges::binary_search(slice.code, value); };
    std::erase_if(results, std::not_fn(is_in_slice));
    std::ranges::sort(results);
    results.erase(std::ranges::unique(results).begin(), results.end());
    const float overhead = kCostOfBlock + kCostOfResult * static_cast<float>(results.size());
    if (slice.cost * chance_of(guard, input_) < overhead || is_in_slice(guard.tested)) return;

    slicer_.claim(slice);
    slicer_.pin(guard.tested);
    const Value first_load = write_block(guard, slice, results, blocks_before_[first_user]);
    for (const GuardedOperand& operand : batch) {
      const auto result = std::ranges::lower_bound(results, value_of(operand));
      if (is_in_slice(value_of(operand)))
        out_.code[operand.user].args[operand.position] = first_load + static_cast<Value>(result - results.begin());
    }
  }

  // Returns the first of the loads, which are in the order of `results`.
  Value write_block(Guard guard, const Slice& slice, const std::vector<Value>& results, std::vector<Value>& order) {
    using enum Guard::Holds;
    const auto write = [&](const Instr& instr) { return order.emplace_back(append(instr)); };
    const Label label = out_.label_count++;
    const auto first_variable = static_cast<VariableId>(out_.variables.size());
    const auto each_result = std::views::iota(VariableId{0}, static_cast<VariableId>(results.size()));
    out_.variables.resize(first_variable + results.size(), {.kind = Variable::Kind::merged, .label = label});

    Value condition = guard.tested;
    if (guard.holds == at_zero || guard.holds == at_one)
      condition = write({Op::equal, {guard.tested, guard.holds == at_one ? one_ : kZero}});
    for (const VariableId index : each_result) write(Instr::store(first_variable + index, kZero));
    write(Instr::begin(label));
    write(Instr::exit(label, {condition}, {.inverted = guard.holds == if_false}));
    order.insert(order.end(), slice.code.begin(), slice.code.end());
    for (const VariableId index : each_result) write(Instr::store(first_variable + index, results[index]));
    const Value end = write(Instr::end(label));
    for (const VariableId index : each_result) write(Instr::load(first_variable + index));
    return end + 1;
  }

  Value append(const Instr& instr) {
    out_.code.push_back(instr);
    return out_.size() - 1;
  }

  const IrProgram& input_;
  VariableId first_own_variable_;
  Divergence divergence_;
  Nesting nesting_;
  Slicer slicer_;
  IrProgram out_;
  Value one_;
  std::map<Value, std::vector<Value>> blocks_before_;
};

}  // namespace

IrProgram skip_needless_work(IrProgram program) {
  const auto first_own_variable = static_cast<VariableId>(program.variables.size());
  for (int round = 0; round < kRounds; ++round) {
    const Label labels_before = program.label_count;
    program = Skipper(program, first_own_variable).run();
    if (program.label_count == labels_before) break;
  }
  return program;
}

}  // namespace fragplay::cpu
