#pragma once

#include "compiler/line_map.h"
#include "compiler/listing.h"

namespace fragplay::compiler {

// The lines of the listing that have an error with these words.
[[nodiscard]] std::vector<int> lines_with_error(std::string_view log, std::string_view words);

// The first error, in the user's terms. Most others follow from it.
[[nodiscard]] SourceFault first_error(std::string_view log, const Listing& listing, const Tokens& tokens);

}  // namespace fragplay::compiler
