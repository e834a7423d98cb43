#pragma once

#include <string>

#include "demo/demo.h"

// Changes to one value in a file's own bytes, which leave its comments, spacing and line ends alone. Each is false if
// it finds no place for the value.
namespace fragplay::sources {

// In an #iUniform line, the declaration of a uniform, or an ISF header.
[[nodiscard]] bool set_glsl_value(std::string& text, const Parameter& parameter);
// The #iChannel line, which is added if there is none.
[[nodiscard]] bool set_glsl_channel(std::string& text, int channel, const std::string& target);

[[nodiscard]] bool set_toml_value(std::string& text, const Parameter& parameter);
// In the pass that has the file `code`. `input` is an inline table.
[[nodiscard]] bool set_toml_channel(std::string& text, const std::string& code, int channel, const std::string& input);

}  // namespace fragplay::sources
