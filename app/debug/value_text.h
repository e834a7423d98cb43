#pragma once

#include <span>
#include <string>

#include "spirv/index.h"

namespace fragplay::debug {

// "0.25", "NaN" or "-inf".
[[nodiscard]] std::string float_text(float number, int digits = 7);
// The same for one, and else "(0.25, 1, NaN)".
[[nodiscard]] std::string floats_text(std::span<const float> numbers, int digits = 7);

// A value of any type, from as many scalars as that holds: "{t: 2.5, normal: (0, 1, 0), hit: true}".
[[nodiscard]] std::string value_text(const spirv::Index& module, spirv::Id type, spirv::WordSpan scalars);

// As the user has spelled it.
[[nodiscard]] std::string member_name(const spirv::Index& module, spirv::Id structure, std::uint32_t member);

}  // namespace fragplay::debug
