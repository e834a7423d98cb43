#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// In GLSL ES, a global's initialiser must be constant. This takes out those that are not, and adds each to `statements`
// as an assignment.
[[nodiscard]] Tokens hoist_globals(const Tokens& tokens, Tokens& statements);

}  // namespace fragplay::compiler
