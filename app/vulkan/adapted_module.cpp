#include "vulkan/adapted_module.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "demo/spirv_instructions.h"

namespace fragplay::vulkan {
namespace {

std::uint32_t where_nan_loses(std::uint32_t function) {
  switch (function) {
    case GLSLstd450FMin: return GLSLstd450NMin;
    case GLSLstd450FMax: return GLSLstd450NMax;
    case GLSLstd450FClamp: return GLSLstd450NClamp;
    default: return function;
  }
}

}  // namespace

// The module interface allows no block but that of the uniforms, and no extended instructions but GLSL's.
Spirv adapt_module(const Spirv& module) {
  const std::vector<SpirvInstruction> instructions = instructions_of(module);
  std::vector<std::uint32_t> blocks;
  for (const SpirvInstruction& in : instructions) {
    if (in.op == spv::OpDecorate && in[1] == spv::DecorationBlock) blocks.push_back(in[0]);
  }

  Spirv adapted = module;
  for (const SpirvInstruction& in : instructions) {
    if (in.operands.size() < 4) continue;
    std::uint32_t& fourth = adapted[&in.operands[3] - module.data()];
    if (in.op == spv::OpExtInst) fourth = where_nan_loses(fourth);
    const bool is_offset = in.op == spv::OpMemberDecorate && in[2] == spv::DecorationOffset;
    if (is_offset && std::ranges::find(blocks, in[0]) != blocks.end()) fourth += kUniformPadding;
  }
  return adapted;
}

}  // namespace fragplay::vulkan
