#include "spirv/passes/specialise.h"

namespace fragplay::spirv {

bool switch_on(Spirv& module, std::uint32_t spec_id) {
  Id constant = 0;
  for (const Instruction& instruction : instructions_of(module)) {
    if (instruction.op == spv::OpDecorate && instruction[1] == spv::DecorationSpecId && instruction[2] == spec_id) {
      constant = instruction[0];
    } else if (instruction.op == spv::OpSpecConstantFalse && instruction.result() == constant) {
      std::uint32_t& first_word = module[instruction.operands.data() - module.data() - 1];
      first_word = (first_word & ~spv::OpCodeMask) | spv::OpSpecConstantTrue;
      return true;
    }
  }
  return false;
}

}  // namespace fragplay::spirv
