#include "vulkan/padded_uniforms.h"

#include <algorithm>

#include "demo/spirv_instructions.h"

namespace fragplay::vulkan {

Spirv with_padded_uniforms(const Spirv& module) {
  const std::vector<SpirvInstruction> instructions = instructions_of(module);
  std::vector<std::uint32_t> blocks;  // the module interface has no block but that of the uniforms
  for (const SpirvInstruction& in : instructions) {
    if (in.op == spv::OpDecorate && in[1] == spv::DecorationBlock) blocks.push_back(in[0]);
  }
  Spirv padded = module;
  for (const SpirvInstruction& in : instructions) {
    const bool is_offset = in.op == spv::OpMemberDecorate && in[2] == spv::DecorationOffset;
    if (is_offset && std::ranges::find(blocks, in[0]) != blocks.end()) {
      padded[&in.operands.back() - module.data()] += kUniformPadding;
    }
  }
  return padded;
}

}  // namespace fragplay::vulkan
