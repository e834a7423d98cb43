#include "spirv/passes/spill_loads.h"

#include <ranges>
#include <utility>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class LoadSpiller : Rewriter {
 public:
  explicit LoadSpiller(const Spirv& module) : Rewriter(module), outlives_block_(old_.bound()) {}

  Spirv rewrite() {
    find_long_lives();
    copy_head();
    const std::span<const Instruction> code = old_.code();
    bool at_start = false;
    for (const auto& [place, in] : std::views::zip(std::views::iota(std::size_t{0}), code)) {
      is_spilled(in) ? add_spill(in) : copy(in);
      at_start |= in.op == spv::OpFunction;
      if (in.op == spv::OpLabel && std::exchange(at_start, false)) add_variables(code.subspan(place));
    }
    return assemble();
  }

 private:
  // A value counts too if one that outlives the block is computed from it.
  void find_long_lives() {
    Words block_of(old_.bound());
    Id block = 0;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpLabel) block = in.result();
      block_of[in.result()] = block;
      for (const Id input : in.inputs()) {
        if (input < old_.bound() && block_of[input] != block && in.op != spv::OpPhi) outlives_block_[input] = true;
      }
    }
    for (const Instruction& in : std::views::reverse(old_.code())) {
      if (in.result() == 0 || !outlives_block_[in.result()] || in.op == spv::OpPhi) continue;
      for (const Id input : in.inputs()) {
        if (input < old_.bound()) outlives_block_[input] = true;
      }
    }
  }

  [[nodiscard]] bool is_spilled(const Instruction& in) const {
    if (in.op != spv::OpLoad || !outlives_block_[in.result()]) return false;
    const std::uint32_t storage = old_.definition(old_.type_of(in.pointer())).argument(0);
    return storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate ||
           storage == spv::StorageClassOutput;
  }

  // A function declares all of its variables first.
  void add_variables(std::span<const Instruction> from_start) {
    for (const Instruction& in : from_start) {
      if (in.op == spv::OpFunctionEnd) return;
      if (!is_spilled(in)) continue;
      const Id pointer = pointer_to(spv::StorageClassFunction, in.result_type());
      variables_[in.result()] = compute(spv::OpVariable, pointer, {spv::StorageClassFunction});
    }
  }

  void add_spill(const Instruction& load) {
    const Id variable = variables_.at(load.result());
    add_code(spv::OpStore, {variable, compute(spv::OpLoad, load.result_type(), {load.pointer()})});
    add_code(spv::OpLoad, {load.result_type(), load.result(), variable});
  }

  std::vector<bool> outlives_block_;  // by id
  std::map<Id, Id> variables_;        // by load
};

}  // namespace

Spirv spill_loads(const Spirv& module) { return LoadSpiller(module).rewrite(); }

}  // namespace fragplay::spirv
