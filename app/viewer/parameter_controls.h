#pragma once

#include <cstdint>

#include "demo/demo.h"

namespace fragplay::viewer {

enum class Edit : std::uint8_t { none, change, reset };

// Draws a parameter's name and the control that suits it, which may change `value`.
[[nodiscard]] Edit edit_parameter(const Parameter& parameter, Vec4& value, bool can_reset);

}  // namespace fragplay::viewer
