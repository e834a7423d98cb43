#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// The module with a discarded pixel running on as a helper invocation, so that its neighbours' derivatives stay right;
// after OpKill it may or may not. As on the interpreter, a `discard` in a loop is not demoted, since the pixel might
// never leave the loop. The device must have VK_EXT_shader_demote_to_helper_invocation.
[[nodiscard]] Spirv demote_discards(const Spirv& module);

}  // namespace fragplay::spirv
