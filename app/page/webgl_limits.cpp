#include "page/webgl_limits.h"

#include <fmt/format.h>

#include "base/error.h"
#include "spirv/facts.h"
#include "spirv/instruction.h"

namespace fragplay::page {
namespace {

// GLSL's name for it, if SPIRV-Cross would call it although version 3.00 ES has no such function. It refuses the rest.
const char* later_function(const spirv::Instruction& in) {
  switch (in.op) {
    case spv::OpBitCount: return "bitCount";
    case spv::OpBitReverse: return "bitfieldReverse";
    case spv::OpBitFieldInsert: return "bitfieldInsert";
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: return "bitfieldExtract";
    case spv::OpExtInst: break;
    default: return nullptr;
  }
  switch (in.argument(1)) {
    case GLSLstd450FindILsb: return "findLSB";
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb: return "findMSB";
    case GLSLstd450Frexp:
    case GLSLstd450FrexpStruct: return "frexp";
    case GLSLstd450Ldexp: return "ldexp";
    case GLSLstd450PackSnorm4x8: return "packSnorm4x8";
    case GLSLstd450PackUnorm4x8: return "packUnorm4x8";
    case GLSLstd450UnpackSnorm4x8: return "unpackSnorm4x8";
    case GLSLstd450UnpackUnorm4x8: return "unpackUnorm4x8";
    default: return nullptr;
  }
}

}  // namespace

void refuse_for_webgl(std::string_view what) {
  throw Error("", fmt::format("uses {}, which WebGL 2 lacks", what), std::string(kRemedy));
}

void check_fits_webgl(const Spirv& module) {
  if (spirv::facts_of(module).has_storage) refuse_for_webgl("storage images or atomics");
  for (const spirv::Instruction& in : spirv::instructions_of(module)) {
    if (const char* const name = later_function(in)) refuse_for_webgl(fmt::format("{}()", name));
  }
}

}  // namespace fragplay::page
