#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compiler/macros.h"

namespace fragplay::compiler {

// The base of an edit that copies tokens with changes. Any position is safe to ask about, whatever the tokens are.
class TokenCopier {
 protected:
  explicit TokenCopier(const Tokens& tokens) : tokens_(tokens), ends_(tokens.size(), tokens.size()) {
    result_.reserve(tokens.size() + tokens.size() / 8);
    std::vector<std::uint32_t> open;
    for (std::uint32_t at = 0; at < tokens.size(); ++at) {
      const int change = nesting_change(tokens[at]);
      if (change > 0) {
        open.push_back(at);
        continue;
      }
      ends_[at] = at + 1;
      if (change < 0 && !open.empty()) {
        ends_[open.back()] = at + 1;
        open.pop_back();
      }
    }
  }

  [[nodiscard]] bool at_end() const { return at_ >= tokens_.size(); }
  [[nodiscard]] Token peek(std::size_t at) const { return at < tokens_.size() ? tokens_[at] : Token{}; }

  // The position after the token at `at`, or after its closing bracket.
  [[nodiscard]] std::size_t after(std::size_t at) const { return at < ends_.size() ? ends_[at] : ends_.size(); }

  // The position after the name at `at` and any array sizes.
  [[nodiscard]] std::size_t after_sizes(std::size_t at) const {
    at = after(at);
    while (peek(at) == "[") at = after(at);
    return at;
  }

  // The position of the comma, semicolon or closing bracket that ends the declarator at `at`.
  [[nodiscard]] std::size_t end_of_declarator(std::size_t at) const {
    while (at < tokens_.size() && peek(at) != "," && peek(at) != ";" && nesting_change(peek(at)) >= 0) at = after(at);
    return at;
  }

  // Throws SourceFault, since a type that is repeated for each variable can multiply the code.
  void copy(std::size_t from, std::size_t to) {
    check_token_count(result_.size() + (to - from), peek(from));
    result_.insert(result_.end(), tokens_.data() + from, tokens_.data() + to);
  }
  void copy_until(std::size_t end) {
    copy(at_, end);
    at_ = end;
  }

  // On the line of the token before. `text` must outlive the tokens.
  void add(std::string_view text, TokenKind kind = TokenKind::symbol) {
    result_.push_back({.text = text, .line = result_.empty() ? peek(at_).line : result_.back().line, .kind = kind});
  }

  const Tokens& tokens_;
  std::size_t at_ = 0;
  Tokens result_;

 private:
  std::vector<std::uint32_t> ends_;  // what after() gives
};

}  // namespace fragplay::compiler
