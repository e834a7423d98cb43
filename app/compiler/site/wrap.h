#pragma once

#include <deque>

#include "compiler/preprocessor.h"

namespace fragplay::compiler {

// Makes the tokens of a pass in any dialect into code for the site: with what its dialect declares, the site's channels
// for its samplers, values for its parameters, and the site's entry point, which also sets the globals that are not
// constant. `added` gets the texts of our own, to which the code's lines refer. Returns SitePass::channels. Throws
// SourceFault.
[[nodiscard]] std::vector<std::optional<int>> wrap_for_site(const Project& project, std::size_t pass, PassCode& code,
                                                            std::deque<SourceFile>& added);

}  // namespace fragplay::compiler
