#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// The guards that only some drivers need, and that cost the others time.
struct Guards {
  // A fetch outside a texture gives zero, with no help from robust image access.
  bool fetches = false;
  // Dividing by zero gives an infinity. Where lavapipe can tell that a divisor is zero, it drops the whole expression.
  bool divisions = false;
};

// The module with nothing left to the driver where Vulkan has no result and the interpreter has one. `%` is always
// rewritten: with a negative operand it is poison, and NVIDIA takes -1 % 768 for 255. So is step(), for its NaN.
[[nodiscard]] Spirv guard(const Spirv& module, Guards guards);

}  // namespace fragplay::spirv
