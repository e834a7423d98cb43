#include "debug/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace fragplay::debug {
namespace {

// Those that can turn numbers into NaN or infinity.
std::string_view function_name(const spirv::Instruction& in) {
  if (in.op == spv::OpFMod) return "mod";
  if (in.op == spv::OpDot) return "dot";
  switch (in.op == spv::OpExtInst ? in.argument(1) : 0) {
    case GLSLstd450Sin: return "sin";
    case GLSLstd450Cos: return "cos";
    case GLSLstd450Tan: return "tan";
    case GLSLstd450Asin: return "asin";
    case GLSLstd450Acos: return "acos";
    case GLSLstd450Atan2: return "atan";
    case GLSLstd450Sinh: return "sinh";
    case GLSLstd450Cosh: return "cosh";
    case GLSLstd450Tanh: return "tanh";
    case GLSLstd450Acosh: return "acosh";
    case GLSLstd450Atanh: return "atanh";
    case GLSLstd450Pow: return "pow";
    case GLSLstd450Exp: return "exp";
    case GLSLstd450Exp2: return "exp2";
    case GLSLstd450Log: return "log";
    case GLSLstd450Log2: return "log2";
    case GLSLstd450Sqrt: return "sqrt";
    case GLSLstd450InverseSqrt: return "inversesqrt";
    case GLSLstd450Fract: return "fract";
    case GLSLstd450FMix: return "mix";
    case GLSLstd450SmoothStep: return "smoothstep";
    case GLSLstd450Length: return "length";
    case GLSLstd450Distance: return "distance";
    case GLSLstd450Cross: return "cross";
    case GLSLstd450Normalize: return "normalize";
    case GLSLstd450Reflect: return "reflect";
    case GLSLstd450Refract: return "refract";
    case GLSLstd450MatrixInverse: return "inverse";
    default: return {};
  }
}

std::string_view operator_sign(spv::Op op) {
  if (op == spv::OpFMul || (op >= spv::OpVectorTimesScalar && op <= spv::OpMatrixTimesMatrix)) return " * ";
  return op == spv::OpFDiv ? " / " : op == spv::OpFAdd ? " + " : op == spv::OpFSub ? " - " : "";
}

}  // namespace

std::string operation_text(const spirv::Instruction& in, std::span<const std::string> operands) {
  if (in.op >= spv::OpImageSampleImplicitLod && in.op <= spv::OpImageRead) return "a texel that it reads";
  if (in.op >= spv::OpDPdx && in.op <= spv::OpFwidthCoarse) return "a derivative, through the next pixel";
  if (in.op == spv::OpLoad) return "an input that it reads";
  if (in.op == spv::OpBitcast) return "the bits of an integer";
  const std::string_view sign = operator_sign(in.op), function = function_name(in);
  if (!sign.empty()) return fmt::format("{}", fmt::join(operands, sign));
  if (function.empty()) return fmt::format("an operation on {}", fmt::join(operands, " and "));
  return fmt::format("{}({})", function, fmt::join(operands, ", "));
}

bool mixes_components(const spirv::Instruction& in) {
  constexpr std::array kGeometric{GLSLstd450Cross,   GLSLstd450Normalize,   GLSLstd450Reflect,
                                  GLSLstd450Refract, GLSLstd450FaceForward, GLSLstd450MatrixInverse};
  const bool is_of_matrices =
      in.op == spv::OpTranspose || (in.op >= spv::OpVectorTimesMatrix && in.op <= spv::OpOuterProduct);
  return is_of_matrices || std::ranges::any_of(kGeometric, [&](GLSLstd450 function) { return in.is_glsl(function); });
}

}  // namespace fragplay::debug
