#include "spirv/passes/demote_discards.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "spirv/passes/reachable.h"
#include "spirv/rewriter.h"

// OpKill ends its block and demotion does not, so the block goes on to the merge block of the selection around it.
namespace fragplay::spirv {
namespace {

class DemoteRewriter : Rewriter {
 public:
  explicit DemoteRewriter(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    find_blocks();
    for (const auto& [function, entry] : entries_) find_constructs(function, entry);
    find_functions_run_in_loops();
    find_values_that_leave_constructs();
    for (const auto& [label, block] : blocks_) {
      if (block.code.back().op == spv::OpKill && can_run_on(block)) joining_.emplace(merge_around(block), label);
    }

    copy_head();
    if (!joining_.empty()) {
      add_to_head(spv::OpCapability, {spv::CapabilityDemoteToHelperInvocationEXT});
      add_to_head(spv::OpExtension, literal_string("SPV_EXT_demote_to_helper_invocation"));
    }
    Id label = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) label = in.result();
      copy_code(in, label);
    }
    return assemble();
  }

 private:
  struct Block {
    std::span<const Instruction> code;  // after its label
    Id merge = 0;                       // if it is the header of a construct
    Id function = 0;                    // zero until the walk from the function's entry gets here
    Id header = 0;                      // of the innermost construct that it lies in
    bool in_loop = false;
    bool is_branched_to = false;
    bool exports_values = false;  // whether the code after its construct uses what that defines, other than by a phi
  };

  void find_blocks() {
    const std::span<const Instruction> code = old_.code();
    Id function = 0;
    for (auto at = code.begin(); at != code.end(); ++at) {
      if (at->op == spv::OpFunction) function = at->result();
      if (at->op != spv::OpLabel) continue;
      entries_.emplace(function, at->result());
      const auto end = std::find_if(at + 1, code.end(), [](const Instruction& in) {
        return in.op == spv::OpLabel || in.op == spv::OpFunctionEnd;
      });
      blocks_[at->result()].code = {at + 1, end};
    }
  }

  // A header places its merge block before any block inside it can branch there.
  void find_constructs(Id function, Id entry) {
    Words waiting;
    const auto place = [&](Id label, Id header, bool in_loop) {
      Block& block = blocks_.at(label);
      if (block.function) return;
      block.function = function;
      block.header = header;
      block.in_loop = in_loop;
      waiting.push_back(label);
    };
    for (place(entry, 0, false); !waiting.empty();) {
      const Id label = waiting.back();
      waiting.pop_back();
      Block& block = blocks_.at(label);
      for (const Instruction& in : block.code) {
        if (in.op != spv::OpSelectionMerge && in.op != spv::OpLoopMerge) continue;
        block.merge = in.merge_block();
        place(block.merge, block.header, block.in_loop);
        block.in_loop = block.in_loop || in.op == spv::OpLoopMerge;
      }
      for (const Id next : block.code.back().successors()) {
        place(next, block.merge ? label : block.header, block.in_loop);
        blocks_.at(next).is_branched_to = true;
      }
    }
  }

  void find_functions_run_in_loops() {
    std::multimap<Id, Id> callees;
    Words found;
    for (const auto& [label, block] : blocks_) {
      for (const Instruction& in : block.code) {
        if (in.op != spv::OpFunctionCall) continue;
        callees.emplace(block.function, in.callee());
        if (block.in_loop) found.push_back(in.callee());
      }
    }
    run_in_loops_ = reachable_from(found, callees);
  }

  // A new way to a merge block would go round the definitions of such values. A literal may be taken for a use, which
  // only leaves an OpKill in place.
  void find_values_that_leave_constructs() {
    std::unordered_map<Id, Id> header_of_value;
    for (const auto& [label, block] : blocks_) {
      for (const Instruction& in : block.code) {
        if (in.result_type() && block.header) header_of_value[in.result()] = block.header;
      }
    }
    const auto note_use = [&](Id value, const Block& user) {
      const auto defined = header_of_value.find(value);
      if (defined == header_of_value.end()) return;
      for (Id header = defined->second; header && !lies_in(user, header); header = blocks_.at(header).header) {
        blocks_.at(header).exports_values = true;
      }
    };
    for (const auto& [label, block] : blocks_) {
      for (const Instruction& in : block.code) {
        if (in.op == spv::OpPhi) {
          for (std::size_t at = 2; at + 1 < in.operands.size(); at += 2) note_use(in[at], blocks_.at(in[at + 1]));
        } else {
          for (const Id input : in.inputs()) note_use(input, block);
        }
      }
    }
  }

  [[nodiscard]] bool lies_in(const Block& block, Id header) const {
    Id around = block.header;
    while (around && around != header) around = blocks_.at(around).header;
    return around == header;
  }

  [[nodiscard]] Id merge_around(const Block& block) const { return blocks_.at(block.header).merge; }

  [[nodiscard]] bool can_run_on(const Block& block) const {
    return block.header && !block.in_loop && !run_in_loops_.contains(block.function) &&
           !blocks_.at(block.header).exports_values && blocks_.at(merge_around(block)).is_branched_to;
  }

  void copy_code(const Instruction& in, Id label) {
    if (in.op == spv::OpKill && can_run_on(blocks_.at(label))) {
      add_code(spv::OpDemoteToHelperInvocationEXT, {});
      return add_code(spv::OpBranch, {merge_around(blocks_.at(label))});
    }
    if (in.op != spv::OpPhi) return copy(in);
    Words operands(in.operands.begin(), in.operands.end());
    for (auto [join, end] = joining_.equal_range(label); join != end; ++join) {
      operands.insert(operands.end(), {zero(in.result_type()), join->second});
    }
    add_code(in.op, operands);
  }

  std::map<Id, Block> blocks_;
  std::map<Id, Id> entries_;  // the first block of each function
  std::set<Id> run_in_loops_;
  std::multimap<Id, Id> joining_;  // for a merge block, the blocks that now branch to it too
};

}  // namespace

Spirv demote_discards(const Spirv& module) { return DemoteRewriter(module).rewrite(); }

}  // namespace fragplay::spirv
