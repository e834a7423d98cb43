#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "demo/demo.h"

// Parameters as text, for #iUniform, fragplay.toml and --set.
namespace fragplay::sources {

// What follows #iUniform: "float speed = 1.0 in { 0.0, 5.0 } step 0.2". Throws an Error that names no file.
[[nodiscard]] Parameter read_parameter(std::string_view text);

// Reads "float", "vec3", "color3" and so on into a parameter. False for any other word.
[[nodiscard]] bool set_parameter_type(Parameter& parameter, std::string_view type);
[[nodiscard]] std::string parameter_type_name(const Parameter& parameter);
// One number for every component, or one for each: "1", "1, .5, 0", "vec3(1, .5, 0)". Nothing for any other text.
[[nodiscard]] std::optional<Vec4> parse_components(std::string_view text, int components);
// Keeps the first of a name. Throws an Error that names no file if there are too many, or the name is not GLSL's.
void add_parameter(Scene& scene, Parameter parameter);

}  // namespace fragplay::sources
