#pragma once

#include <span>
#include <string>

#include "spirv/instruction.h"

// What GLSL's operations are called, and how they combine their operands.
namespace fragplay::debug {

// "sqrt(-1)" or "1 / 0", from the texts of its operands that are floats.
[[nodiscard]] std::string operation_text(const spirv::Instruction& in, std::span<const std::string> operands);

// Whether a component of its result can depend on other components of its operands.
[[nodiscard]] bool mixes_components(const spirv::Instruction& in);

}  // namespace fragplay::debug
