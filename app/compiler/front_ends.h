#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "compiler/assemble.h"

// Two ways into glslang, which give the same module. Setting up the thousands of built-in functions of GLSL 4.60 takes
// far longer than compiling a shader, and almost no shader needs them.
namespace fragplay::compiler {

inline constexpr int kGlslVersion = 460;

// Drives glslang's parser with only those built-in functions of GLSL ES 3.00 that the shader names. Gives nothing if
// the shader needs more, or has an error. Throws ListingFault at a limit.
[[nodiscard]] std::optional<Spirv> compile_lean(const Shader& shader);

// Compiles through shaderc, with the whole language and its extensions. Throws ListingFault.
[[nodiscard]] Spirv compile_full(const Shader& shader, const std::set<std::string_view>& extensions);

// The prototypes of the built-in functions of GLSL ES 3.00 that are among `names`.
[[nodiscard]] std::string built_in_prototypes(const Names& names);

}  // namespace fragplay::compiler
