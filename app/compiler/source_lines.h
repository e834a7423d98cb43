#pragma once

#include "compiler/compiler.h"
#include "compiler/line_map.h"
#include "compiler/listing.h"

namespace fragplay::compiler {

// Takes a module whose OpLine counts the lines of `listing`, and makes it count those of the user's files.
[[nodiscard]] LinedPass with_source_lines(const Spirv& module, const Listing& listing, const Tokens& tokens,
                                          const LineMap& lines);

}  // namespace fragplay::compiler
