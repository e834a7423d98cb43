#pragma once

#include <bitset>

#include "demo/module_interface.h"

namespace fragplay {

// The channels that a module's code refers to, of those that it declares. Throws an Error that names no file.
[[nodiscard]] std::bitset<kMaxChannels> channels_read_by(const Spirv& module);

}  // namespace fragplay
