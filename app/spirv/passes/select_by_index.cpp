#include "spirv/passes/select_by_index.h"

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class SelectIndexer : Rewriter {
 public:
  explicit SelectIndexer(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    copy_head();
    for (const Instruction& in : old_.code()) {
      const bool selects_array = in.op == spv::OpSelect && old_.definition(in.result_type()).op == spv::OpTypeArray;
      selects_array ? add_indexing(in) : copy(in);
    }
    return assemble();
  }

 private:
  void add_indexing(const Instruction& select) {
    const Id held = select.result_type();
    Id& pair = pairs_[held];
    if (pair == 0) pair = add_variable(spv::StorageClassPrivate, type(spv::OpTypeArray, {held, uint_constant(2)}));
    const auto element = [&](Id index) {
      return compute(spv::OpAccessChain, pointer_to(spv::StorageClassPrivate, held), {pair, index});
    };
    for (const std::uint32_t index : {0, 1})
      add_code(spv::OpStore, {element(uint_constant(index)), select.argument(1 + index)});
    const Id chosen = compute(spv::OpSelect, uint_type(), {select.argument(0), uint_constant(0), uint_constant(1)});
    add_code(spv::OpLoad, {held, select.result(), element(chosen)});
  }

  std::map<Id, Id> pairs_;  // by the type that each holds two of
};

}  // namespace

Spirv select_by_index(const Spirv& module) { return SelectIndexer(module).rewrite(); }

}  // namespace fragplay::spirv
