#include "compiler/listing.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "compiler/declarations.h"
#include "compiler/line_map.h"

namespace fragplay::compiler {

Listing::Listing(std::string_view prologue, const Tokens& tokens, std::string_view epilogue)
    : text_(prologue), first_line_(1 + std::ranges::count(prologue, '\n')) {
  for (std::uint32_t i = 0; i < tokens.size(); ++i) {
    const bool ends_line = i + 1 == tokens.size() || tokens[i + 1].line != tokens[i].line ||
                           starts_statement(tokens[i]) || tokens[i] == ")";
    text_ += tokens[i].text;
    text_ += ends_line ? '\n' : ' ';
    if (ends_line) last_tokens_.push_back(i);
    if (text_.size() > limits::kExpandedBytes) {
      throw SourceFault{tokens[i].line,
                        fmt::format("the code expands past the limit of {} MiB", limits::kExpandedBytes / limits::kMiB),
                        "use functions or loops in place of nested macros"};
    }
  }
  text_ += epilogue;
}

std::optional<std::size_t> Listing::token_on(int line) const {
  if (line < first_line_ || is_after_the_tokens(line)) return std::nullopt;
  return last_tokens_[line - first_line_];
}

}  // namespace fragplay::compiler
