#pragma once

#include "cpu/ir/program.h"
#include "demo/module_interface.h"

namespace fragplay::cpu {

// Inlines a module's entry point and splits it into scalars. Every variable of the module is still a variable.
// No module, however malformed, gives a program that reaches outside its own memory. Throws an Error that names no
// file.
[[nodiscard]] IrProgram translate(const Spirv& module, Evaluate evaluate);

}  // namespace fragplay::cpu
