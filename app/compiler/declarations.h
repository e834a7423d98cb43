#pragma once

#include "compiler/macros.h"

namespace fragplay::compiler {

// Whether it is a keyword that an expression may follow, as a name follows its type.
[[nodiscard]] inline bool precedes_expression(const Token& token) {
  return is_one_of(token.text, {"return", "else", "do", "case"});
}

// Whether what follows this token, which may be none, is a statement of a block or of the file.
[[nodiscard]] inline bool starts_statement(const Token& token) {
  return token.is_end() || is_one_of(token.text, {";", "{", "}"});
}

// Gives zero to every variable that has no initialiser, since SPIR-V keeps no trace of where it was declared. Also
// gives each `const` a declaration of its own, and splits `vec2 a, Ray;` into `vec2 a; vec2 Ray;`, since after a comma
// glslang takes a struct's name for the type. Throws SourceFault.
[[nodiscard]] Tokens complete_declarations(const Tokens& tokens, Spellings& spellings);

}  // namespace fragplay::compiler
