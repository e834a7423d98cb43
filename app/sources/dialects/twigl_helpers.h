#pragma once

#include <vector>

#include "compiler/language.h"

namespace fragplay::sources {

// The constants and functions of twigl's geekest mode.
[[nodiscard]] std::vector<compiler::Declaration> twigl_helpers();

}  // namespace fragplay::sources
