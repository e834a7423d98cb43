#pragma once

#include "compiler/assemble.h"
#include "compiler/glslang.h"
#include "compiler/lift_tables.h"

namespace fragplay::compiler {

// What glslang may have to spend on that code.
[[nodiscard]] Effort effort_for(const LiftedTables& code);

// Compiles assembled code into a module that has the browser's guarantees. Throws SourceFault, or an Error that names
// no file.
[[nodiscard]] LinedPass compile_shader(const Shader& shader, PassCode& code, Lines lines);

}  // namespace fragplay::compiler
