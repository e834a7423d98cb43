#pragma once

#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "compiler/rewrite.h"

namespace fragplay::compiler {

// What makes a pass's tokens a whole fragment shader in GLSL 4.60 for Vulkan, less its #version line.
struct Shader {
  std::string prologue, main;  // whole lines that go before and after them
  std::vector<std::string> notices;
  std::vector<UnfedSampler> unfed;  // that the code names, unless they are black in the project
};

// Rewrites a pass's tokens, and writes the declarations that they need and a main() that calls their entry point.
// Throws SourceFault.
[[nodiscard]] Shader assemble(const Project& project, std::size_t pass, PassCode& code);

}  // namespace fragplay::compiler
