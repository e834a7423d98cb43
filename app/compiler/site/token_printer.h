#pragma once

#include "compiler/line_map.h"
#include "compiler/macros.h"

namespace fragplay::compiler {

// The tokens as text for people: on their own lines, indented as those were, and among the comments of their files.
[[nodiscard]] std::string print_tokens(const Tokens& tokens, const LineMap& lines);

}  // namespace fragplay::compiler
