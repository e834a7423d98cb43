#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// What is loaded from a variable and needed beyond its block is kept in a variable of its own. SPIRV-Cross would write
// the first one's name at each use, even in a loop that goes on to change it.
[[nodiscard]] Spirv spill_loads(const Spirv& module);

}  // namespace fragplay::spirv
