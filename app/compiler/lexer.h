#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace fragplay::compiler {

enum class TokenKind : std::uint8_t {
  end,
  name,
  number,
  symbol,
  stray,  // a character that GLSL has no use for
};

struct Token {
  std::string_view text;
  std::uint32_t line = 0;
  std::uint16_t column = 0;  // in characters, from 1; 0 if it is not known
  TokenKind kind = TokenKind::end;
  bool starts_line : 1 = false;
  bool spaced : 1 = false;   // white space comes before it
  bool painted : 1 = false;  // a macro's name met inside that macro, which never expands

  [[nodiscard]] bool is_name() const { return kind == TokenKind::name; }
  [[nodiscard]] bool is_end() const { return kind == TokenKind::end; }
  bool operator==(std::string_view spelling) const { return text == spelling; }
};

// 1 for an opening bracket of any shape, -1 for a closing one, else 0.
[[nodiscard]] inline int nesting_change(const Token& token) {
  if (token.kind != TokenKind::symbol || token.text.size() != 1) return 0;
  const char c = token.text[0];
  return c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
}

[[nodiscard]] inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, word);
}

// Splits GLSL into tokens, skipping comments. A backslash continues a line, and any style of line ending counts.
// Tokens point into the lexer, so it cannot move.
class Lexer {
 public:
  explicit Lexer(std::string_view text, std::uint32_t first_line = 1);
  Lexer(const Lexer&) = delete;
  Lexer& operator=(const Lexer&) = delete;

  Token next() { return scan(true); }
  // Gives an end token at the end of the line, and stays there.
  Token next_on_line() { return scan(false); }
  // What is left of the line, comments included, for directives that hold paths.
  std::string_view rest_of_line();

 private:
  Token scan(bool past_line_end);
  bool skip_space(bool past_line_end);
  std::uint16_t column();
  [[nodiscard]] std::size_t end_of_number() const;
  [[nodiscard]] std::size_t end_of_symbol() const;

  std::string text_;
  std::size_t at_ = 0;
  std::size_t counted_to_ = 0, column_ = 1;
  std::uint32_t line_;
  bool at_line_start_ = true;
};

// `text` with "\r\n" and "\r" made "\n".
[[nodiscard]] std::string with_unix_newlines(std::string_view text);

// What stands between the quotes, or angle brackets, that `text` starts with after any spaces. Empty if there are none.
[[nodiscard]] std::string_view quoted_text(std::string_view text);

}  // namespace fragplay::compiler
