#pragma once

#include "compiler/line_map.h"
#include "compiler/listing.h"

namespace fragplay::compiler {

// The lines of the listing that have an error with these words.
[[nodiscard]] std::vector<int> lines_with_error(std::string_view log, std::string_view words);

// In the user's terms: the first error of each statement, since the others mostly follow from it.
[[nodiscard]] SourceFault errors_of(std::string_view log, const Listing& listing, const Tokens& tokens);

}  // namespace fragplay::compiler
