#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// Clamps each computed index of an array, a matrix or a vector to its bounds, in reads and writes.
[[nodiscard]] Spirv clamp_indices(const Spirv& module);

}  // namespace fragplay::spirv
