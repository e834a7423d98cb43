#pragma once

#include "compiler/assemble.h"

namespace fragplay::compiler {

// Compiles assembled code into a module that has the browser's guarantees. Throws SourceFault, or an Error that names
// no file.
[[nodiscard]] Spirv compile_shader(const Shader& shader, PassCode& code);

}  // namespace fragplay::compiler
