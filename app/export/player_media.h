#pragma once

#include "base/error.h"
#include "demo/demo.h"

namespace fragplay {

// Turns the files that a standalone player cannot decode into ones that it can, and tells `notify`. Throws Error.
void convert_for_player(Media& media, const Notify& notify);

}  // namespace fragplay
