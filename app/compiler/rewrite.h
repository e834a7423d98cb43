#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "compiler/preprocessor.h"

// Edits to a pass's tokens that make the GLSL of browsers and older OpenGL into GLSL 4.60 for Vulkan.
namespace fragplay::compiler {

using Names = std::unordered_set<std::string_view>;

// Our own names start with kOwnPrefix. A user's name that would clash with anything gets kRenamedPrefix.
inline constexpr std::string_view kOwnPrefix = "_fp";
inline constexpr std::string_view kRenamedPrefix = "_fpUser";

// What rename_clashes() makes of a name that the shader uses but does not declare.
[[nodiscard]] std::string unreserved(std::string_view name);

// Everything is highp.
void drop_precision(Tokens& tokens);

// When the site gave mainSound its first parameter, it pasted "in int samp," into calls too. They pass 0 instead.
void mend_sound_calls(Tokens& tokens);

// Where the tokens declare a variable, function or struct at file scope.
[[nodiscard]] std::vector<std::size_t> file_scope_declarations(const Tokens& tokens);

// Renames what the shader declares that GLSL 4.60 reserves or that is among `taken`, and gives functions of older GLSL
// their new names.
void rename_clashes(PassCode& code, const Names& taken);

}  // namespace fragplay::compiler
