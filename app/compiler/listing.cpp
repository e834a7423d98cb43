#include "compiler/listing.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "compiler/line_map.h"

namespace fragplay::compiler {

void Listing::add(std::string_view own_lines) {
  text += own_lines;
  origins.resize(origins.size() + std::ranges::count(own_lines, '\n'));
}

void Listing::add(const Tokens& tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool ends_line = i + 1 == tokens.size() || tokens[i + 1].line != tokens[i].line;
    text += tokens[i].text;
    text += ends_line ? '\n' : ' ';
    if (ends_line) origins.push_back(tokens[i].line);
    if (text.size() > limits::kExpandedBytes) {
      throw SourceFault{tokens[i].line,
                        fmt::format("the code expands past the limit of {} MiB", limits::kExpandedBytes / limits::kMiB),
                        "use functions or loops in place of nested macros"};
    }
  }
}

}  // namespace fragplay::compiler
