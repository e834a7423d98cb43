#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// Refuses, from its tokens alone, code that would overflow glslang's stack or keep it for minutes. TreeLimits has the
// limits that take a parser. Throws SourceFault.
void check_code_limits(const Tokens& tokens);

}  // namespace fragplay::compiler
