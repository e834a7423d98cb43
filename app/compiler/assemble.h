#pragma once

#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "compiler/environment.h"

namespace fragplay::compiler {

// What makes a pass's tokens a whole fragment shader in GLSL 4.60 for Vulkan, less its #version line.
struct Shader {
  std::string prologue, main;  // whole lines that go before and after them
  bool sound_takes_sample = false;
  std::vector<std::string> notices;
  std::vector<UnfedSampler> unfed;  // that the code names, unless they are black in the project
};

// Rewrites a pass's tokens, and writes the declarations that they need and a main() that calls their entry point.
// Throws SourceFault.
[[nodiscard]] Shader assemble(const Project& project, std::size_t pass, PassCode& code);

// The same for the site, as far as that is common to both: see site/wrap.h. In place of a main(), there are only the
// statements that set _fpOutput, and none for a Sound or Cubemap pass.
[[nodiscard]] Shader assemble_for_site(const Project& project, std::size_t pass, PassCode& code);
// Whether the code relies on nothing of its dialect, so that the site gives it the same meaning as it stands.
[[nodiscard]] bool is_plain_shadertoy(const Project& project, std::size_t pass);

}  // namespace fragplay::compiler
