#pragma once

#include <cstdint>
#include <string>

#include "demo/module_interface.h"

namespace fragplay::compiler {

struct GlslangResult {
  Spirv module;  // empty after an error
  std::string log;
};

// glslang cannot be interrupted, and has no limits of its own.
enum class Effort : std::uint8_t {
  bounded,  // The code cannot take it long.
  unknown,  // It runs in a process of its own, against limits on time and memory.
};

// Whether the module has an OpLine for each line of the text.
enum class Lines : std::uint8_t { dropped, kept };

// Compiles a whole fragment shader through shaderc. Its first line is its #version, for each of which the first call
// in a process sets up the built-in functions. Throws an Error that names no file.
[[nodiscard]] GlslangResult run_glslang(const std::string& text, Effort effort, Lines lines = Lines::dropped);

}  // namespace fragplay::compiler
