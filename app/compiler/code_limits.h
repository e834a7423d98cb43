#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// Refuses, from its tokens alone, code that would overflow glslang's stack or keep it for minutes. TreeLimits has the
// limits that take a parser. Throws SourceFault.
void check_code_limits(const Tokens& tokens);

// An upper bound on the steps in which glslang finds the functions that main() reaches. It sweeps its list of calls,
// against that same list, until nothing changes. Throws SourceFault at the limits on functions.
[[nodiscard]] double call_graph_steps(const Tokens& tokens);

}  // namespace fragplay::compiler
