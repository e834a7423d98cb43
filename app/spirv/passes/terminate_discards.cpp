#include "spirv/passes/terminate_discards.h"

#include "spirv/rewriter.h"

namespace fragplay::spirv {
namespace {

class TerminateRewriter : Rewriter {
 public:
  explicit TerminateRewriter(const Spirv& module) : Rewriter(module) {}

  Spirv rewrite() {
    copy_head();
    add_to_head(spv::OpExtension, literal_string("SPV_KHR_terminate_invocation"));
    for (const Instruction& in : old_.code()) {
      add_code(in.op == spv::OpKill ? spv::OpTerminateInvocation : in.op, in.operands);
    }
    return assemble();
  }
};

}  // namespace

Spirv terminate_discards(const Spirv& module) { return TerminateRewriter(module).rewrite(); }

}  // namespace fragplay::spirv
