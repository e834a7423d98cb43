#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/macros.h"

namespace fragplay::compiler {

// The text that glslang is given, and the tokens that its lines came from.
class Listing {
 public:
  // The tokens go between two texts of our own, each of whole lines. Throws SourceFault.
  Listing(std::string_view prologue, const Tokens& tokens, std::string_view epilogue);

  [[nodiscard]] const std::string& text() const { return text_; }
  // The position of the last token on a line, counted from 1. A line ends with each statement and each `)`.
  [[nodiscard]] std::optional<std::size_t> token_on(int line) const;
  // And that of its first. The line must have one.
  [[nodiscard]] std::size_t first_token_on(int line) const { return line == first_line_ ? 0 : *token_on(line - 1) + 1; }
  [[nodiscard]] bool is_after_the_tokens(int line) const { return line >= first_line_ + std::ssize(last_tokens_); }

 private:
  std::string text_;
  std::ptrdiff_t first_line_;  // of the tokens
  std::vector<std::uint32_t> last_tokens_;
};

}  // namespace fragplay::compiler
