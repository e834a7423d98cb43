#include "spirv/passes/clamp_indices.h"

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class IndexClamper : Rewriter {
 public:
  explicit IndexClamper(const Spirv& module) : Rewriter(module) {}

  // An index is clamped where it is computed, which may be well before its use, so that only one value stays live.
  Spirv rewrite() {
    for (const Instruction& in : old_.code()) {
      for_each_index(in, [&](Id index, std::uint32_t count) { clamped_[index][count] = 0; });
    }
    copy_head();
    for (const Instruction& in : old_.code()) {
      Words operands(in.operands.begin(), in.operands.end());
      for_each_index(in, [&](const Id& index, std::uint32_t count) {
        const Id ready = clamped_[index][count];
        operands[&index - in.operands.data()] = ready ? ready : clamp(index, count);
      });
      add_code(in.op, operands);
      const auto uses = clamped_.find(in.result());
      if (uses == clamped_.end() || in.op == spv::OpFunctionParameter || in.op == spv::OpPhi) continue;
      for (auto& [count, value] : uses->second) value = clamp(in.result(), count);
    }
    return assemble();
  }

 private:
  // Calls `visit` with each operand that is an index and may be out of range, and the number of parts that it picks
  // from.
  template <class Visit>
  void for_each_index(const Instruction& in, const Visit& visit) const {
    const bool in_vector = in.op == spv::OpVectorExtractDynamic || in.op == spv::OpVectorInsertDynamic;
    if (!in_vector && !in.is_access_chain()) return;
    Id reached = in_vector ? old_.type_of(in.argument(0)) : old_.pointee_of(in.pointer());
    for (const Id& index : in_vector ? in.operands.last(1) : in.indices()) {
      const std::uint32_t count = old_.part_count(reached);
      if (count > 0 && old_.number(index).value_or(count) >= count) visit(index, count);
      reached = old_.part_type(reached, old_.number(index).value_or(0));
    }
  }

  Id clamp(Id index, std::uint32_t count) {
    const Id type = old_.type_of(index);
    const Id last = constant(type, {count - 1});
    const bool is_signed = old_.definition(type).argument(1) != 0;
    return is_signed ? compute_glsl(GLSLstd450SClamp, type, {index, constant(type, {0}), last})
                     : compute_glsl(GLSLstd450UMin, type, {index, last});
  }

  std::unordered_map<Id, std::map<std::uint32_t, Id>> clamped_;  // by index and count; zero until it is computed
};

}  // namespace

Spirv clamp_indices(const Spirv& module) { return IndexClamper(module).rewrite(); }

}  // namespace fragplay::spirv
