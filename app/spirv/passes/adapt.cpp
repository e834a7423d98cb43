#include "spirv/passes/adapt.h"

#include "spirv/index.h"

namespace fragplay::spirv {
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
Spirv adapt(const Spirv& module) {
  const Index index(module);
  Spirv adapted = module;
  for (const Instruction& in : index.instructions()) {
    if (in.operands.size() < 4) continue;
    std::uint32_t& fourth = adapted[&in.operands[3] - module.data()];
    if (in.op == spv::OpExtInst) fourth = where_nan_loses(fourth);
    const bool is_offset = in.op == spv::OpMemberDecorate && in[2] == spv::DecorationOffset;
    if (is_offset && index.decoration(in[0], spv::DecorationBlock)) fourth += kUniformPadding;
  }
  return adapted;
}

}  // namespace fragplay::spirv
