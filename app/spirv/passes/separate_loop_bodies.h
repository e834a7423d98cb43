#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// Merging blocks can make a loop's whole body its continue target. Such a loop gets a new, empty one: SPIRV-Cross would
// write the body into the head of a `for`, and fails on some.
[[nodiscard]] Spirv separate_loop_bodies(const Spirv& module);

}  // namespace fragplay::spirv
