#include "compiler/lexer.h"

#include <algorithm>

namespace fragplay::compiler {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_word_part(char c) { return is_letter(c) || is_digit(c); }

// The newlines that this takes out are put back at the end of the joined line, so later lines keep their numbers.
std::string join_continued_lines(std::string text) {
  std::size_t kept = text.find("\\\n");
  if (kept == std::string::npos) return text;
  std::size_t owed = 0;
  for (std::size_t at = kept; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\\' && text[at + 1] == '\n') {
      ++at;
      ++owed;
      continue;
    }
    text[kept++] = c;
    for (; c == '\n' && owed > 0; --owed) text[kept++] = '\n';
  }
  text.resize(kept);
  return text;
}

// Code copied from a web page brings zero-width spaces and byte-order marks with it, even inside a name.
std::string without_invisible_marks(std::string text) {
  const auto is_mark = [&](std::size_t at) {
    const std::string_view three = std::string_view(text).substr(at, 3);
    return three == "\xe2\x80\x8b" || three == "\xef\xbb\xbf";
  };
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] & 0x80 && is_mark(at)) {
      at += 3;
    } else {
      text[kept++] = text[at++];
    }
  }
  text.resize(kept);
  return text;
}

// The length of the no-break or ideographic space that `text` starts with, or 0.
std::size_t invisible_space_length(std::string_view text) {
  for (const std::string_view space : {"\xc2\xa0", "\xe3\x80\x80"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace

std::string with_unix_newlines(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t stop = std::min(text.find('\r', at), text.size());
    result += text.substr(at, stop - at);
    at = stop + 1;
    if (stop < text.size() && !text.substr(at).starts_with('\n')) result += '\n';
  }
  return result;
}

std::string_view quoted_text(std::string_view text) {
  const std::size_t open = text.find_first_not_of(" \t");
  if (open == std::string_view::npos || !std::string_view("\"'<").contains(text[open])) return {};
  const std::size_t close = text.find(text[open] == '<' ? '>' : text[open], open + 1);
  return close == std::string_view::npos ? std::string_view() : text.substr(open + 1, close - open - 1);
}

Lexer::Lexer(std::string_view text, std::uint32_t first_line)
    : text_(join_continued_lines(without_invisible_marks(with_unix_newlines(text)))), line_(first_line) {}

std::string_view Lexer::rest_of_line() {
  const std::size_t start = at_;
  at_ = std::min(text_.find('\n', at_), text_.size());
  return std::string_view(text_).substr(start, at_ - start);
}

// Returns whether a token follows. Looking one character ahead is safe, because the text ends with a null.
bool Lexer::skip_space(bool past_line_end) {
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (c == ' ' || c == '\t' || c == '\v' || c == '\f') {
      ++at_;
    } else if (c == '\n') {
      if (!past_line_end) return false;
      ++at_;
      ++line_;
      at_line_start_ = true;
    } else if (c == '/' && text_[at_ + 1] == '/') {
      rest_of_line();
    } else if (c == '/' && text_[at_ + 1] == '*') {
      const std::size_t stop = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
      line_ += std::count(text_.data() + at_, text_.data() + stop, '\n');
      at_ = stop;
    } else if (const std::size_t length = c & 0x80 ? invisible_space_length(std::string_view(text_).substr(at_)) : 0) {
      at_ += length;
    } else {
      return true;
    }
  }
  return false;
}

std::uint16_t Lexer::column() {
  for (; counted_to_ < at_; ++counted_to_) {
    const char c = text_[counted_to_];
    column_ = c == '\n' ? 1 : column_ + ((c & 0xc0) != 0x80 ? 1 : 0);
  }
  return column_ <= UINT16_MAX ? static_cast<std::uint16_t>(column_) : 0;
}

// Unlike C's, a number takes a sign only in a real exponent: 0xE+1 is a sum.
std::size_t Lexer::end_of_number() const {
  std::size_t stop = at_;
  while (is_digit(text_[stop])) ++stop;
  if (text_[stop] == '.') ++stop;
  while (is_digit(text_[stop])) ++stop;
  const bool exponent = text_[stop] == 'e' || text_[stop] == 'E';
  if (exponent && (text_[stop + 1] == '+' || text_[stop + 1] == '-') && is_digit(text_[stop + 2])) stop += 2;
  while (is_word_part(text_[stop])) ++stop;
  return stop;
}

std::size_t Lexer::end_of_symbol() const {
  const char first = text_[at_];
  const char second = text_[at_ + 1];
  if (second == first && (first == '<' || first == '>')) return at_ + (text_[at_ + 2] == '=' ? 3 : 2);
  const std::string_view takes_second = second == first ? "+-&|^#=" : second == '=' ? "+-*/%&|^<>!" : "";
  return at_ + (takes_second.contains(first) ? 2 : 1);
}

Token Lexer::scan(bool past_line_end) {
  const std::size_t before = at_;
  if (!skip_space(past_line_end)) return {.line = line_};

  Token token{.line = line_, .column = column(), .starts_line = at_line_start_, .spaced = at_ != before};
  const char first = text_[at_];
  std::size_t stop = at_ + 1;
  if (is_letter(first)) {
    token.kind = TokenKind::name;
    while (is_word_part(text_[stop])) ++stop;
  } else if (is_digit(first) || (first == '.' && is_digit(text_[stop]))) {
    token.kind = TokenKind::number;
    stop = end_of_number();
  } else if (std::string_view("(),;.=*+-/{}[]<>!?:&|^%~#").contains(first)) {
    token.kind = TokenKind::symbol;
    stop = end_of_symbol();
  } else {
    token.kind = TokenKind::stray;
    while ((text_[stop] & 0xc0) == 0x80) ++stop;  // the rest of a UTF-8 character
  }
  token.text = std::string_view(text_).substr(at_, stop - at_);
  at_ = stop;
  at_line_start_ = false;
  return token;
}

}  // namespace fragplay::compiler
