#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// Works out constant arithmetic on floats as a browser does, before glslang can: that folds in double precision, so
// that int(.3 / .1) would be 2, and gives undefined calls other results than zero. Array sizes become plain numbers.
// Whatever this does not follow, such as matrices and arrays, is left to glslang. The declarations must be complete.
[[nodiscard]] Tokens fold_constants(const Tokens& tokens, Spellings& spellings);

}  // namespace fragplay::compiler
