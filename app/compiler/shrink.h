#pragma once

#include "demo/module_interface.h"

namespace fragplay::compiler {

// The module in the form that packs smallest, unless finding that would take long. It computes the same values, bit
// for bit. Throws an Error that names no file.
[[nodiscard]] Spirv shrink(const Spirv& module);

}  // namespace fragplay::compiler
