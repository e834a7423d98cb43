#pragma once

#include <string_view>

#include "compiler/macros.h"

namespace fragplay::compiler {

// A variable that stands for "zero, of whichever type". Only the parser's hook reads it.
inline constexpr std::string_view kNoInitialiser = "_fpNoInitialiser";

// Gives kNoInitialiser to every variable that has none, since glslang keeps no trace of such a declaration. Also splits
// `vec2 a, Ray;` into `vec2 a; vec2 Ray;`, since after a comma glslang takes a struct's name for the type.
[[nodiscard]] Tokens complete_declarations(const Tokens& tokens);

}  // namespace fragplay::compiler
