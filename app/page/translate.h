#pragma once

#include <string>

#include "demo/module_interface.h"

namespace fragplay::page {

// A valid module as GLSL ES 3.00, with the names of webgl/shader_table.h. Throws an Error that names no file.
[[nodiscard]] std::string translate(const Spirv& module);

}  // namespace fragplay::page
