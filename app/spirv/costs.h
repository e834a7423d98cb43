#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// What a module would cost those who take it next, where that is out of step with its size. The counts are doubles
// because a small module can make them astronomical.
struct Costs {
  // SPIRV-Tools' validator walks from each block up through those that dominate it, once for each branch or loop
  // around the block, and from each function through the call graph. A step takes some tens of nanoseconds.
  double validation_steps = 0;
  // Its optimiser copies a function's values for each block, and visits all uses of a variable for each store to it.
  double optimisation_steps = 0;
  // Of the largest function, since drivers inline every call as the interpreter does.
  double inlined_instructions = 0;
  // These count 32-bit numbers. A table of constants is a type, but not a variable: it is there once for all pixels.
  double largest_type = 0;
  double largest_variable = 0;
  int array_types = 0;
};

// Takes linear time, and the module need not be valid. Throws an Error that names no file.
[[nodiscard]] Costs costs_of(const Spirv& module);

// Throws an Error that names no file if a pass has too many instructions once its calls are inlined.
void check_inlined_size(double instructions);

}  // namespace fragplay::spirv
