#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// For glslang's modules: an `out` parameter is zero on entry, and a function that ends without a `return` returns zero.
[[nodiscard]] Spirv zero_results(const Spirv& module);

}  // namespace fragplay::spirv
