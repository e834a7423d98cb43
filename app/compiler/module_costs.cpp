#include "compiler/module_costs.h"

#include <algorithm>
#include <limits>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "demo/spirv_instructions.h"

namespace fragplay::compiler {
namespace {

using Id = std::uint32_t;

class SizeSurvey {
 public:
  explicit SizeSurvey(ModuleCosts& costs) : costs_(costs) {}

  void read(const SpirvInstruction& instruction) {
    switch (instruction.op) {
      case spv::OpConstant:
      case spv::OpSpecConstant: lengths_[instruction[1]] = instruction[2]; break;
      case spv::OpConstantComposite: tables_.insert(instruction[1]); break;
      case spv::OpTypeVector:
      case spv::OpTypeMatrix: define(instruction[0], size_of(instruction[1]) * instruction[2]); break;
      case spv::OpTypeArray: define(instruction[0], size_of(instruction[1]) * length_of(instruction[2])); break;
      case spv::OpTypePointer: define(instruction[0], size_of(instruction[2])); break;
      case spv::OpTypeStruct: {
        double size = 0;
        for (std::size_t i = 1; i < instruction.operands.size(); ++i) size += size_of(instruction[i]);
        define(instruction[0], size);
        break;
      }
      case spv::OpVariable:
        if (instruction[2] != spv::StorageClassPrivate || !tables_.contains(instruction[3])) {
          costs_.largest_variable = std::max(costs_.largest_variable, size_of(instruction[0]));
        }
        break;
      default: break;
    }
  }

 private:
  [[nodiscard]] double size_of(Id type) const { return sizes_.contains(type) ? sizes_.at(type) : 1; }

  // A length that has yet to be computed could be any.
  [[nodiscard]] double length_of(Id constant) const {
    return lengths_.contains(constant) ? lengths_.at(constant) : std::numeric_limits<std::uint32_t>::max();
  }

  void define(Id type, double size) {
    sizes_[type] = std::max(1., size);
    costs_.largest_type = std::max(costs_.largest_type, size);
  }

  ModuleCosts& costs_;
  std::unordered_map<Id, double> sizes_;
  std::unordered_map<Id, std::uint32_t> lengths_;
  std::unordered_set<Id> tables_;
};

// One function's share of the steps.
class FlowSurvey {
 public:
  void read(const SpirvInstruction& instruction) {
    constexpr double kStepsForAnOperand = .1;  // Finding that its definition dominates it is a quicker walk.
    ++instructions_;
    validation_steps_ += kStepsForAnOperand * here_.dominators;
    switch (instruction.op) {
      case spv::OpLabel:
        ++blocks_;
        here_ = places_[instruction[0]];
        validation_steps_ += here_.dominators * (1 + here_.constructs);
        break;
      case spv::OpLoopMerge:
      case spv::OpSelectionMerge:
        reach(instruction[0]);
        ++here_.constructs;
        if (instruction.op == spv::OpLoopMerge) reach(instruction[1]);
        break;
      case spv::OpBranch: reach(instruction[0]); break;
      case spv::OpBranchConditional:
        reach(instruction[1]);
        reach(instruction[2]);
        break;
      case spv::OpSwitch:
        for (std::size_t i = 1; i < instruction.operands.size(); i += 2) reach(instruction[i]);
        break;
      case spv::OpStore: ++variables_[instruction[0]].stores; break;
      case spv::OpLoad:
      case spv::OpAccessChain: ++variables_[instruction[2]].other_uses; break;
      default: break;
    }
  }

  void add_to(ModuleCosts& costs) const {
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
  void read(const SpirvInstruction& instruction) {
    if (instruction.op == spv::OpFunction) current_ = instruction[1];
    if (current_ == 0) return;
    Function& function = functions_[current_];
    ++function.instructions;
    if (instruction.op == spv::OpFunctionCall && functions_[instruction[2]].calls_from[current_]++ == 0) {
      ++function.callees_left;
    }
  }

  // Works up from the functions that call nothing, so it never enters a cycle.
  void add_to(ModuleCosts& costs) {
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

ModuleCosts costs_of(const Spirv& module) {
  ModuleCosts costs;
  SizeSurvey sizes(costs);
  FlowSurvey flow;
  CallSurvey calls;
  for (const SpirvInstruction& instruction : instructions_of(module)) {
    if (instruction.op == spv::OpFunction) std::exchange(flow, {}).add_to(costs);
    sizes.read(instruction);
    flow.read(instruction);
    calls.read(instruction);
  }
  flow.add_to(costs);
  calls.add_to(costs);
  return costs;
}

}  // namespace fragplay::compiler
