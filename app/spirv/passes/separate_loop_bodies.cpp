#include "spirv/passes/separate_loop_bodies.h"

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class LoopBodySeparator : Rewriter {
 public:
  explicit LoopBodySeparator(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    survey_blocks();
    for (const auto& [label, block] : blocks_) {
      if (block.merge.op == spv::OpLoopMerge) plan_loop(label, block);
    }
    copy_head();
    Id label = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) label = in.result();
      if (in.op == spv::OpBranch && after_back_edge_.contains(label)) {
        add_code(spv::OpBranch, {after_back_edge_[label]});
        add_code(spv::OpLabel, {after_back_edge_[label]});
      }
      Words operands(in.operands.begin(), in.operands.end());
      if (in.op == spv::OpLoopMerge) redirect(operands[1], for_continue_target_);
      // After its type and its result come pairs of a value and the block that it is from.
      for (std::size_t at = 3; in.op == spv::OpPhi && at < operands.size(); at += 2) {
        redirect(operands[at], after_back_edge_);
      }
      add_code(in.op, operands);
    }
    return assemble();
  }

 private:
  struct Block {
    Instruction merge, branch;
    int predecessors = 0;
    bool has_effects = false;
  };

  void survey_blocks() {
    Id label = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) label = in.result();
      Block& block = blocks_[label];
      if (in.op == spv::OpLoopMerge || in.op == spv::OpSelectionMerge) block.merge = in;
      block.has_effects |= in.op == spv::OpStore || in.op == spv::OpFunctionCall;
      for (const Id next : in.successors()) {
        block.branch = in;
        ++blocks_[next].predecessors;
      }
    }
  }

  // The blocks from `label` up to `end` that lie in no inner construct. Empty if they do not lead there.
  [[nodiscard]] Words outer_blocks(Id label, Id end, Id loop_exit) const {
    Words path;
    while (label != end) {
      if (path.size() > blocks_.size()) return {};
      path.push_back(label);
      const Block& block = blocks_.at(label);
      const bool opens_construct = block.merge.op != spv::OpNop && block.merge.merge_block() != loop_exit;
      Words next = opens_construct ? Words{block.merge.merge_block()} : block.branch.successors();
      std::erase(next, loop_exit);
      if (next.size() != 1) return {};
      label = next.front();
    }
    return path;
  }

  // The old construct becomes the end of the body, which it can only if no `continue` leads to it.
  void plan_loop(Id header, const Block& loop) {
    const Id target = loop.merge.continue_block(), exit = loop.merge.merge_block();
    if (target == header || blocks_.at(target).predecessors != 1) return;
    const Words body = outer_blocks(header, target, exit), step = outer_blocks(target, header, exit);
    if (body.empty() || step.empty() || blocks_.at(step.back()).branch.op != spv::OpBranch) return;
    if (body.size() > 1 && step.size() == 1 && !blocks_.at(target).has_effects) return;
    for_continue_target_[target] = after_back_edge_[step.back()] = new_id();
  }

  static void redirect(Id& label, const std::map<Id, Id>& replacements) {
    if (const auto found = replacements.find(label); found != replacements.end()) label = found->second;
  }

  std::map<Id, Block> blocks_;
  std::map<Id, Id> for_continue_target_, after_back_edge_;  // the new blocks, by old labels
};

}  // namespace

Spirv separate_loop_bodies(const Spirv& module) { return LoopBodySeparator(module).rewrite(); }

}  // namespace fragplay::spirv
