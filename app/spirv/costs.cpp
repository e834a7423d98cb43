#include "spirv/costs.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "spirv/index.h"

namespace fragplay::spirv {
namespace {

void note_size(const Index& index, const Instruction& instruction, Costs& costs) {
  if (instruction.is_type())
    costs.largest_type = std::max(costs.largest_type, index.scalar_count(instruction.result()));
  if (instruction.op == spv::OpTypeArray) ++costs.array_types;
  if (instruction.op != spv::OpVariable) return;
  const bool is_table = instruction.storage() == spv::StorageClassPrivate &&
                        index.definition(instruction.initialiser()).op == spv::OpConstantComposite;
  if (!is_table)
    costs.largest_variable = std::max(costs.largest_variable, index.scalar_count(instruction.result_type()));
}

// One function's share of the steps.
class FlowSurvey {
 public:
  void read(const Instruction& instruction) {
    constexpr double kStepsForAnOperand = .1;  // Finding that its definition dominates it is a quicker walk.
    ++instructions_;
    validation_steps_ += kStepsForAnOperand * here_.dominators;
    switch (instruction.op) {
      case spv::OpLabel:
        ++blocks_;
        here_ = places_[instruction.result()];
        validation_steps_ += here_.dominators * (1 + here_.constructs);
        break;
      case spv::OpLoopMerge:
      case spv::OpSelectionMerge:
        reach(instruction.merge_block());
        ++here_.constructs;
        if (instruction.op == spv::OpLoopMerge) reach(instruction.continue_block());
        break;
      case spv::OpStore: ++variables_[instruction.pointer()].stores; break;
      case spv::OpLoad:
      case spv::OpAccessChain: ++variables_[instruction.pointer()].other_uses; break;
      default:
        for (const Id block : instruction.successors()) reach(block);
    }
  }

  void add_to(Costs& costs) const {
    constexpr double kStepsForAVisit = 4;
    costs.validation_steps += validation_steps_;
    costs.optimisation_steps += instructions_ * blocks_;
    for (const auto& [id, variable] : variables_) {
      costs.optimisation_steps += kStepsForAVisit * variable.stores * (variable.stores + variable.other_uses);
    }
  }

 private:
  struct Place {
    double dominators = 0;
    double constructs = 0;  // branches and loops around it
  };
  struct Uses {
    double stores = 0, other_uses = 0;
  };

  // In structured code, the first block that names another is its dominator, or near to that.
  void reach(Id block) { places_.try_emplace(block, Place{here_.dominators + 1, here_.constructs}); }

  std::unordered_map<Id, Place> places_;
  std::unordered_map<Id, Uses> variables_;
  Place here_;
  double instructions_ = 0, blocks_ = 0;
  double validation_steps_ = 0;
};

class CallSurvey {
 public:
  void read(const Instruction& instruction) {
    if (instruction.op == spv::OpFunction) current_ = instruction.result();
    if (current_ == 0) return;
    Function& function = functions_[current_];
    ++function.instructions;
    if (instruction.op == spv::OpFunctionCall && functions_[instruction.callee()].calls_from[current_]++ == 0) {
      ++function.callees_left;
    }
  }

  // Works up from the functions that call nothing, so it never enters a cycle.
  void add_to(Costs& costs) {
    std::vector<const Function*> ready;
    for (const auto& [id, function] : functions_) {
      costs.validation_steps += static_cast<double>(functions_.size() * function.calls_from.size());
      if (function.callees_left == 0) ready.push_back(&function);
    }
    while (!ready.empty()) {
      const Function& callee = *ready.back();
      ready.pop_back();
      costs.inlined_instructions = std::max(costs.inlined_instructions, callee.instructions);
      for (const auto& [id, calls] : callee.calls_from) {
        Function& caller = functions_.at(id);
        caller.instructions += calls * callee.instructions;
        if (--caller.callees_left == 0) ready.push_back(&caller);
      }
    }
  }

 private:
  struct Function {
    double instructions = 0;  // with those of the callees that have been added
    int callees_left = 0;
    std::map<Id, int> calls_from;
  };

  std::map<Id, Function> functions_;
  Id current_ = 0;
};

}  // namespace

void check_inlined_size(double instructions) {
  if (instructions <= limits::kInlinedInstructions) return;
  throw Error("",
              "with its calls inlined, the shader passes the limit of " + std::to_string(limits::kInlinedInstructions) +
                  " instructions",
              "call large functions from a loop instead of from many places");
}

Costs costs_of(const Spirv& module) {
  Costs costs;
  const Index index(module);
  FlowSurvey flow;
  CallSurvey calls;
  for (const Instruction& instruction : index.instructions()) {
    if (instruction.op == spv::OpFunction) std::exchange(flow, {}).add_to(costs);
    note_size(index, instruction, costs);
    flow.read(instruction);
    calls.read(instruction);
  }
  flow.add_to(costs);
  calls.add_to(costs);
  return costs;
}

}  // namespace fragplay::spirv
