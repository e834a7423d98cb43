#include "debug/fault_tracker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "debug/value_text.h"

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

FaultTracker::FaultTracker(const spirv::Index& module, Test is_faulty)
    : module_(module),
      is_faulty_(is_faulty),
      values_(module.bound()),
      origins_(module.bound()),
      arguments_(module.bound()) {
  for (const spirv::Instruction& in : module.head()) {
    if (in.op == spv::OpVariable && in.storage() == spv::StorageClassOutput) output_ = in.result();
    take_constant(in);
  }
}

void FaultTracker::take_constant(const spirv::Instruction& constant) {
  const spv::Op type = module_.definition(constant.result_type()).op;
  std::vector<float>& value = values_[constant.result()];
  if (constant.op == spv::OpConstant && type == spv::OpTypeFloat) value = {std::bit_cast<float>(constant.argument(0))};
  if (constant.op != spv::OpConstantComposite || (type != spv::OpTypeVector && type != spv::OpTypeMatrix)) return;
  for (const spirv::Id part : constant.arguments())
    value.insert(value.end(), values_[part].begin(), values_[part].end());
}

spirv::Id FaultTracker::variable_of(spirv::Id pointer) const {
  const spirv::Id base = module_.base_of(pointer);
  return arguments_[base] != 0 ? arguments_[base] : base;
}

void FaultTracker::enter(const spirv::Instruction& call) {
  const spirv::Instruction* parameter = &module_.definition(call.callee());
  for (const spirv::Id argument : call.call_arguments()) {
    const spirv::Id id = (++parameter)->result();
    arguments_[id] = variable_of(argument);
    origins_[id] = origins_[argument];
    values_[id] = values_[argument];
  }
}

void FaultTracker::step(const spirv::Instruction& in, std::span<const float> result, std::uint32_t line) {
  if (in.op == spv::OpStore) {
    if (SharedOrigin origin = origin_of(in.stored_value(), line))
      origins_[variable_of(in.pointer())] = std::move(origin);
  } else if (in.op == spv::OpReturnValue) {
    returned_ = origin_of(in.argument(0), line);
  } else if (in.result() != 0) {
    const bool is_faulty = std::ranges::any_of(result, is_faulty_);
    SharedOrigin origin = is_faulty || result.empty() ? inherited_by(in) : nullptr;
    origins_[in.result()] = is_faulty && !origin ? arise(line, describe(in)) : std::move(origin);
    values_[in.result()].assign(result.begin(), result.end());
  }
}

FaultTracker::SharedOrigin FaultTracker::inherited_by(const spirv::Instruction& in) const {
  if (in.op == spv::OpLoad) return origins_[variable_of(in.pointer())];
  if (in.op == spv::OpFunctionCall) return returned_;
  for (const spirv::Id input : in.inputs()) {
    if (input < origins_.size() && origins_[input]) return origins_[input];
  }
  return nullptr;
}

FaultTracker::SharedOrigin FaultTracker::origin_of(spirv::Id value, std::uint32_t line) {
  if (origins_[value] || std::ranges::none_of(values_[value], is_faulty_)) return origins_[value];
  return arise(line, "a constant expression");
}

FaultTracker::SharedOrigin FaultTracker::arise(std::uint32_t line, std::string operation) {
  auto origin = std::make_shared<const Origin>(line, std::move(operation));
  if (!first_) first_ = origin;
  return origin;
}

std::string FaultTracker::describe(const spirv::Instruction& in) const {
  if (in.op >= spv::OpImageSampleImplicitLod && in.op <= spv::OpImageRead) return "a texel that it reads";
  if (in.op == spv::OpLoad) return "an input that it reads";
  if (in.op == spv::OpBitcast) return "the bits of an integer";
  std::vector<std::string> operands;
  for (const spirv::Id input : in.inputs()) {
    if (input >= values_.size() || values_[input].empty()) continue;
    if (std::ranges::any_of(values_[input], is_faulty_)) return "a constant expression";
    operands.push_back(floats_text(values_[input]));
  }
  const std::string_view sign = operator_sign(in.op), function = function_name(in);
  if (!sign.empty()) return fmt::format("{}", fmt::join(operands, sign));
  if (function.empty()) return fmt::format("an operation on {}", fmt::join(operands, " and "));
  return fmt::format("{}({})", function, fmt::join(operands, ", "));
}

}  // namespace fragplay::debug
