#pragma once

#include <algorithm>
#include <cstddef>

#include "compiler/macros.h"

namespace fragplay::compiler {

// 1 for an opening bracket of any shape, -1 for a closing one, else 0.
[[nodiscard]] inline int nesting_change(const Token& token) {
  if (token.kind != TokenKind::symbol || token.text.size() != 1) return 0;
  const char c = token.text[0];
  return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

// The base of an edit that copies tokens with changes. Any position is safe to ask about, whatever the tokens are.
class TokenCopier {
 protected:
  explicit TokenCopier(const Tokens& tokens) : tokens_(tokens) { result_.reserve(tokens.size() + tokens.size() / 8); }

  [[nodiscard]] bool at_end() const { return at_ >= tokens_.size(); }
  [[nodiscard]] Token peek(std::size_t at) const { return at < tokens_.size() ? tokens_[at] : Token{}; }

  // The position after the token at `at`, or after its closing bracket.
  [[nodiscard]] std::size_t after(std::size_t at) const {
    int depth = 0;
    do {
      depth += nesting_change(peek(at++));
    } while (depth > 0 && at < tokens_.size());
    return std::min(at, tokens_.size());
  }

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

  void copy(std::size_t from, std::size_t to) {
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
};

}  // namespace fragplay::compiler
