#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// A loop whose continue construct stores or calls, or has been merged with its body, gets a new and empty one where
// that is possible. SPIRV-Cross would write it all into the head of a `for`, and it fails on some such loops.
[[nodiscard]] Spirv separate_loop_bodies(const Spirv& module);

}  // namespace fragplay::spirv
