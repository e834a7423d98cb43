#pragma once

#include <string>

#include "demo/demo.h"

// Parameters as GLSL, for a host that has none.
namespace fragplay::compiler {

// A line that declares it with its value.
[[nodiscard]] std::string constant_for(const Parameter& parameter);
// A vec4 expression, which follows iTime as Parameter::value_at() would if `has_time`.
[[nodiscard]] std::string expression_for(const Parameter& parameter, bool has_time);

}  // namespace fragplay::compiler
