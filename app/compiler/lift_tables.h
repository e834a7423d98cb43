#pragma once

#include <string>

#include "compiler/macros.h"
#include "spirv/instruction.h"

namespace fragplay::compiler {

struct LiftedTables {
  Tokens tokens;
  std::string declarations;           // GLSL that must come before them
  std::vector<spirv::Words> scalars;  // for spirv::fill_placeholders()
};

// Takes the long arrays of plain numbers out of the code, since glslang 12 takes quadratic time over them. What stands
// for one is no constant, so code that needs a part of it to be one no longer compiles.
[[nodiscard]] LiftedTables lift_tables(const Tokens& tokens, Spellings& spellings);

}  // namespace fragplay::compiler
