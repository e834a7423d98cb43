#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// For glslang's modules: an operand that is a plain variable, or a fixed part of one, is read after the operands that
// follow it. In a browser, `a + (a = 5.)` is 10, and `a + f()` sees what f has done to a.
[[nodiscard]] Spirv read_late(const Spirv& module);

}  // namespace fragplay::spirv
