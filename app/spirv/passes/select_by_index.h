#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// glslang can give OpSelect an array, which SPIR-V 1.0 does not allow. Both values then go into a pair, which is
// indexed.
[[nodiscard]] Spirv select_by_index(const Spirv& module);

}  // namespace fragplay::spirv
