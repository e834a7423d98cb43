#pragma once

#include <array>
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

inline constexpr std::array<std::string_view, 9> kReplacedBuiltIns{"gl_FragCoord",  "gl_FragColor",   "gl_FragData",
                                                                   "gl_FragDepth",  "gl_FrontFacing", "gl_PointCoord",
                                                                   "gl_DepthRange", "gl_TexCoord",    "gl_Color"};

// Our own name for one of those.
[[nodiscard]] std::string replacement_of(std::string_view built_in);

[[nodiscard]] inline std::string_view original_name(std::string_view name) {
  return name.substr(name.starts_with(kRenamedPrefix) ? kRenamedPrefix.size() : 0);
}

// What rename_clashes() makes of a name that the shader uses but does not declare.
[[nodiscard]] std::string unreserved(std::string_view name);
// The plain words that GLSL ES 3.00 keeps for later use, but for the names of types.
[[nodiscard]] bool is_reserved_in_glsl_es(std::string_view word);

// Everything is highp.
void drop_precision(Tokens& tokens);

// When the site gave mainSound its first parameter, it pasted "in int samp," into calls too. They pass 0 instead.
void mend_sound_calls(Tokens& tokens);

// Where the tokens declare a variable, function or struct at file scope.
[[nodiscard]] std::vector<std::size_t> file_scope_declarations(const Tokens& tokens);

// Where they declare a function of this name.
[[nodiscard]] std::vector<std::size_t> find_function(const Tokens& tokens, std::string_view name);
[[nodiscard]] bool has_main(const Tokens& tokens);

// The names that the shader cannot keep.
struct Clashes {
  Names taken;   // if it declares them
  Names hidden;  // at all
  Names called;  // except where it calls them: these are a variable's names too
};

// Renames those, and what GLSL 4.60 reserves. Gives functions of older GLSL their new names.
void rename_clashes(PassCode& code, Clashes clashes);

}  // namespace fragplay::compiler
