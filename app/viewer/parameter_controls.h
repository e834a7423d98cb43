#pragma once

#include "demo/demo.h"

namespace fragplay::viewer {

// Draws its name and the control that fits its kind. Returns whether the user has changed `value`.
bool edit_parameter(const Parameter& parameter, Vec4& value);

}  // namespace fragplay::viewer
