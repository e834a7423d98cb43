#include "spirv/passes/zero_results.h"

#include <unordered_set>

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class ResultZeroer : Rewriter {
 public:
  explicit ResultZeroer(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    find_out_parameters();
    copy_head();
    Id function = 0;
    std::size_t position = 0;
    Words unzeroed;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpFunction) {
        function = in.result();
        position = 0;
      } else if (in.op == spv::OpFunctionParameter) {
        if (out_parameters_.contains({function, position++})) unzeroed.push_back(in.result());
      } else if (in.op != spv::OpLabel && in.op != spv::OpVariable) {
        for (const Id parameter : unzeroed) add_code(spv::OpStore, {parameter, zero(old_.pointee_of(parameter))});
        unzeroed.clear();
      }
      if (in.op == spv::OpReturnValue && old_.definition(in.argument(0)).op == spv::OpUndef) {
        add_code(spv::OpReturnValue, {zero(old_.type_of(in.argument(0)))});
      } else {
        copy(in);
      }
    }
    return assemble();
  }

 private:
  // SPIR-V has no `out`. But each argument gets a variable of its own, which the caller fills unless it is one.
  void find_out_parameters() {
    std::unordered_set<Id> filled;
    for (const Instruction& in : old_.code()) {
      if (in.op == spv::OpStore) filled.insert(old_.base_of(in.pointer()));
      for (std::size_t position = 0; in.op == spv::OpFunctionCall && position < in.call_arguments().size();
           ++position) {
        const Instruction& argument = old_.definition(in.call_arguments()[position]);
        const bool is_local = argument.op == spv::OpVariable && argument.storage() == spv::StorageClassFunction;
        if (is_local && !filled.contains(argument.result())) out_parameters_.emplace(in.callee(), position);
      }
    }
  }

  std::set<std::pair<Id, std::size_t>> out_parameters_;  // by function and position
};

}  // namespace

Spirv zero_results(const Spirv& module) { return ResultZeroer(module).rewrite(); }

}  // namespace fragplay::spirv
