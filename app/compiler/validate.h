#pragma once

#include "demo/module_interface.h"

namespace fragplay::compiler {

// The quick part of validate(), for a module that is known to be well formed: that it needs nothing beyond what every
// Vulkan device and the interpreter have, and would not swamp a driver. Throws an Error that names no file.
void check_playable(const Spirv& module);

}  // namespace fragplay::compiler
