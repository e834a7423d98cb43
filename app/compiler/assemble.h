#pragma once

#include <string>
#include <vector>

#include "compiler/listing.h"
#include "compiler/rewrite.h"

namespace fragplay::compiler {

// A whole fragment shader in GLSL 4.60 for Vulkan, less its #version line. It needs no preprocessing.
struct Shader {
  Listing listing;
  Names names;  // every name in it
  std::vector<std::string> notices;
  std::vector<UnfedSampler> unfed;  // that the code names, unless they are black in the project
};

// Puts a pass's code between the declarations that it needs and a main() that calls its entry point. `code` is used
// up, but holds the result's names. Throws SourceFault.
[[nodiscard]] Shader assemble(const Project& project, const Pass& pass, PassCode& code);

}  // namespace fragplay::compiler
