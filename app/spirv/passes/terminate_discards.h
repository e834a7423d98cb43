#pragma once

#include "demo/module_interface.h"

namespace fragplay::spirv {

// The module with each discarded pixel ending there. After OpKill it may run on as a helper, and so
// never leave a loop that only `discard` ends. The device must have VK_KHR_shader_terminate_invocation.
[[nodiscard]] Spirv terminate_discards(const Spirv& module);

}  // namespace fragplay::spirv
