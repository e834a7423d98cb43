#pragma once

#include "demo/module_interface.h"

namespace fragplay::compiler {

// The quick part of validate(), for a module that is known to be well formed: that it needs nothing beyond what every
// Vulkan device and the interpreter have. Throws an Error that names no file.
void check_capabilities(const Spirv& module);

// Another part: that the validator would not take too long over it.
void check_control_limits(const Spirv& module);

}  // namespace fragplay::compiler
