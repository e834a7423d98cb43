#include "debug/value_text.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "compiler/compiler.h"

namespace fragplay::debug {
namespace {

std::string scalar_text(const spirv::Instruction& type, std::uint32_t bits) {
  if (type.op == spv::OpTypeFloat) return float_text(std::bit_cast<float>(bits));
  if (type.op == spv::OpTypeBool) return bits != 0 ? "true" : "false";
  const bool is_signed = type.argument(1) != 0;
  return is_signed ? std::to_string(static_cast<std::int32_t>(bits)) : std::to_string(bits) + "u";
}

}  // namespace

std::string float_text(float number, int digits) {
  return std::isnan(number) ? "NaN" : fmt::format("{:.{}g}", number, digits);
}

std::string floats_text(std::span<const float> numbers, int digits) {
  std::string text;
  for (const float number : numbers) text += (text.empty() ? "" : ", ") + float_text(number, digits);
  return numbers.size() == 1 ? text : "(" + text + ")";
}

std::string value_text(const spirv::Index& module, spirv::Id type, spirv::WordSpan scalars) {
  const spirv::Instruction& described = module.definition(type);
  if (module.part_count(type) == 0) return scalars.empty() ? "" : scalar_text(described, scalars.front());
  const bool is_struct = described.op == spv::OpTypeStruct;
  std::string text;
  for (std::uint32_t part = 0; part < module.part_count(type); ++part) {
    const spirv::Id part_type = module.part_type(type, part);
    if (part > 0) text += ", ";
    if (is_struct) text += member_name(module, type, part) + ": ";
    text += value_text(module, part_type, scalars);
    scalars = scalars.subspan(static_cast<std::size_t>(module.scalar_count(part_type)));
  }
  if (is_struct) return "{" + text + "}";
  return described.op == spv::OpTypeArray ? "[" + text + "]" : "(" + text + ")";
}

std::string member_name(const spirv::Index& module, spirv::Id structure, std::uint32_t member) {
  return compiler::name_in_source(module.name(structure, member));
}

}  // namespace fragplay::debug
