#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// No value in the code holds more numbers than this, which is infinite where the tokens do not tell. A little code can
// name a huge type, and make glslang spell all of it out. Throws SourceFault at the limits on types.
[[nodiscard]] double largest_type(const Tokens& tokens);

}  // namespace fragplay::compiler
