#include "cpu/translate/flow_analysis.h"

#include <algorithm>

#include "cpu/ir/limits.h"

namespace fragplay::cpu {
namespace {

std::vector<Id> find_crossing_ids(const Module& module, const Function& function) {
  std::unordered_map<Id, const BasicBlock*> defined_in;
  std::vector<Id> crossing;
  for (const BasicBlock& block : function.blocks) {
    if (!block.terminator) refuse_malformed("a block does not end");
    for (const CheckedInstruction& phi : block.phis) defined_in[module.checked(phi[1])] = &block;
    for (const CheckedInstruction& instruction : block.body) {
      if (const auto id = instruction.result()) defined_in[module.checked(*id)] = &block;
    }
  }
  // A literal that happens to equal an id costs a variable that is never read.
  const auto note_uses = [&](const CheckedInstruction& instruction, const BasicBlock* user) {
    for (const Id word : instruction.from(0)) {
      const auto found = defined_in.find(word);
      if (found == defined_in.end() || found->second == user) continue;
      crossing.push_back(word);
      defined_in.erase(found);
    }
  };
  for (const BasicBlock& block : function.blocks) {
    for (const CheckedInstruction& phi : block.phis) note_uses(phi, nullptr);
    for (const CheckedInstruction& instruction : block.body) note_uses(instruction, &block);
    note_uses(*block.terminator, &block);
  }
  return crossing;
}

// A tail that only passes values on would cost more in copies than it saves.
bool is_trivial_tail(const BasicBlock& block, Id merge) {
  const bool only_moves = std::ranges::all_of(block.body, [](const CheckedInstruction& instruction) {
    return instruction.opcode() == spv::OpLoad || instruction.opcode() == spv::OpStore ||
           instruction.opcode() == spv::OpLine;
  });
  return only_moves && std::ranges::all_of(block.successors, [merge](Id next) { return next == merge; });
}

std::vector<Id> find_tails(const Function& function, const std::vector<std::vector<std::size_t>>& predecessors,
                           std::size_t header, std::vector<std::size_t>& repeats_loop) {
  std::vector<std::size_t> body{header};
  repeats_loop[header] = header;
  for (std::size_t next = 0; next < body.size(); ++next) {
    for (const std::size_t earlier : predecessors[body[next]]) {
      if (earlier < header || repeats_loop[earlier] == header) continue;
      repeats_loop[earlier] = header;
      body.push_back(earlier);
    }
  }
  const Id merge = (*function.blocks[header].merge)[0];
  std::vector<Id> tails;
  for (const std::size_t inside : body) {
    for (const Id next : function.blocks[inside].successors) {
      const bool leaves = repeats_loop[function.index_of(next)] != header && next != merge;
      if (leaves && !is_trivial_tail(function.block(next), merge)) tails.push_back(next);
    }
  }
  std::ranges::sort(tails, {}, [&](Id label) { return function.index_of(label); });
  return tails;
}

}  // namespace

FlowFacts::FlowFacts(const Module& module, const Function& function)
    : crossing_ids(find_crossing_ids(module, function)) {
  const std::size_t count = function.blocks.size();
  std::vector<std::vector<std::size_t>> predecessors(count);
  for (std::size_t index = 0; index < count; ++index) {
    for (const Id next : function.blocks[index].successors) predecessors[function.index_of(next)].push_back(index);
  }
  std::vector<std::size_t> repeats_loop(count, count);
  for (std::size_t index = 0; index < count; ++index) {
    const BasicBlock& block = function.blocks[index];
    if (block.merge && block.merge->opcode() == spv::OpLoopMerge) {
      loop_tails[block.label] = find_tails(function, predecessors, index, repeats_loop);
    }
  }
}

}  // namespace fragplay::cpu
