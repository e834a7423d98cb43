#pragma once

#include <string_view>

#include "spirv/instruction.h"

namespace fragplay::spirv {

// GLSL has no way to write the zero of any type, and glslang takes quadratic time over a large constant. So the code
// reads variables whose names start with these, and never writes them.
inline constexpr std::string_view kZeroPlaceholder = "_fpZero";
inline constexpr std::string_view kTablePlaceholder = "_fpTable";  // followed by an index into the tables

// Puts their values in their place. Each of `tables` is the bits of a constant's scalars, in order.
[[nodiscard]] Spirv fill_placeholders(const Spirv& module, std::span<const Words> tables);

}  // namespace fragplay::spirv
