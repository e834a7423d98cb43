#pragma once

#include "demo/module_interface.h"

namespace fragplay::compiler {

// The quick part of validate(), for a module of our own compiler's: that it keeps to the module interface, and would
// not swamp a driver. Throws an Error that names no file.
void check_playable(const Spirv& module);

}  // namespace fragplay::compiler
