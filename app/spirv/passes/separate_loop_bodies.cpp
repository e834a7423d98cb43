#include "spirv/passes/separate_loop_bodies.h"

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class LoopBodySeparator : Rewriter {
 public:
  explicit LoopBodySeparator(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    find_bodies();
    copy_head();
    Id block = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) block = in.result();
      if (in.op == spv::OpBranch && new_targets_.contains(block)) {
        add_code(spv::OpBranch, {new_targets_[block]});
        add_code(spv::OpLabel, {new_targets_[block]});
      }
      Words operands(in.operands.begin(), in.operands.end());
      if (in.op == spv::OpLoopMerge) redirect(operands[1]);
      // After its type and its result come pairs of a value and the block that it is from.
      for (std::size_t at = 3; in.op == spv::OpPhi && at < operands.size(); at += 2) redirect(operands[at]);
      add_code(in.op, operands);
    }
    return assemble();
  }

 private:
  // A continue target that only the header leads to, and that goes straight back to it.
  void find_bodies() {
    std::map<Id, Words> predecessors, successors;
    std::map<Id, Id> headers;  // by continue target
    Id block = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) block = in.result();
      if (in.op == spv::OpLoopMerge && in.continue_block() != block) headers[in.continue_block()] = block;
      if (in.op == spv::OpBranch) successors[block] = in.successors();
      for (const Id next : in.successors()) predecessors[next].push_back(block);
    }
    for (const auto& [target, header] : headers) {
      if (predecessors[target] == Words{header} && successors[target] == Words{header}) new_targets_[target] = new_id();
    }
  }

  void redirect(Id& label) const {
    if (const auto found = new_targets_.find(label); found != new_targets_.end()) label = found->second;
  }

  std::map<Id, Id> new_targets_;  // by the old ones
};

}  // namespace

Spirv separate_loop_bodies(const Spirv& module) { return LoopBodySeparator(module).rewrite(); }

}  // namespace fragplay::spirv
