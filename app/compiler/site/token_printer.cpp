#include "compiler/site/token_printer.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>
#include <utility>

namespace fragplay::compiler {
namespace {

struct Comment {
  std::uint32_t line = 0;
  std::string_view text;
};

// What the tokens of a file have lost.
class FileLayout {
 public:
  explicit FileLayout(const SourceFile& file) : text_(with_unix_newlines(file.text)) {
    for (const auto line : std::views::split(text_, '\n')) lines_.emplace_back(line);
    std::uint32_t line = 1;
    std::size_t counted = 0;
    for (std::size_t at = 0; (at = text_.find('/', at)) != std::string::npos && at + 1 < text_.size(); ++at) {
      if (text_[at + 1] != '/' && text_[at + 1] != '*') continue;
      const std::size_t end = end_of_comment(at);
      line += std::count(&text_[counted], &text_[at], '\n');
      counted = at;
      comments_.push_back({line, std::string_view(text_).substr(at, end - at)});
      at = end - 1;
    }
  }
  FileLayout(const FileLayout&) = delete;
  FileLayout& operator=(const FileLayout&) = delete;

  [[nodiscard]] std::string_view indent(std::uint32_t line) const {
    if (line == 0 || line > lines_.size()) return {};
    return lines_[line - 1].substr(0, lines_[line - 1].find_first_not_of(" \t"));
  }
  [[nodiscard]] bool is_blank(std::uint32_t line) const {
    return line > 0 && line <= lines_.size() && indent(line).size() == lines_[line - 1].size();
  }

  // The next comment, if it starts on that line at the latest.
  const Comment* take_comment(std::uint32_t last_line) {
    return taken_ < comments_.size() && comments_[taken_].line <= last_line ? &comments_[taken_++] : nullptr;
  }

 private:
  [[nodiscard]] std::size_t end_of_comment(std::size_t at) const {
    if (text_[at + 1] == '*') return std::min(text_.find("*/", at + 2), text_.size() - 2) + 2;
    std::size_t end = text_.find('\n', at);
    while (end != std::string::npos && text_[end - 1] == '\\') end = text_.find('\n', end + 1);
    return std::min(end, text_.size());
  }

  std::string text_;
  std::vector<std::string_view> lines_;
  std::vector<Comment> comments_;
  std::size_t taken_ = 0;
};

// Tokens that a macro has brought together must not run into one.
bool needs_space(const Token& before, const Token& token) {
  constexpr std::string_view kOperators = "+-*/%<>=!&|^";
  if (before.kind != TokenKind::symbol && token.kind != TokenKind::symbol) return true;
  return token.spaced || (kOperators.contains(before.text.back()) && kOperators.contains(token.text.front()));
}

class TokenPrinter {
 public:
  explicit TokenPrinter(const LineMap& lines) : lines_(lines) {}

  std::string print(const Tokens& tokens) {
    for (const auto line :
         std::views::chunk_by(tokens, [](const Token& a, const Token& b) { return a.line == b.line; })) {
      print_line(line);
    }
    return std::move(text_);
  }

 private:
  void print_line(std::span<const Token> tokens) {
    const SourceFile& file = lines_.file_at(tokens.front().line);
    const std::uint32_t line = lines_.line_in_file(tokens.front().line);
    FileLayout& layout = layouts_.try_emplace(&file, file).first->second;
    // A statement that has moved into a function is all that goes back to an earlier line.
    const bool has_moved = depth_ > 0 && tokens.front().line < last_line_ && &file != file_;
    if (depth_ == 0 && &file != file_) leave_gap();
    if (!has_moved) {
      file_ = &file;
      last_line_ = tokens.front().line;
    }
    while (const Comment* const comment = layout.take_comment(line - 1)) {
      if (layout.is_blank(comment->line - 1)) leave_gap();
      text_.append(layout.indent(comment->line)).append(comment->text) += '\n';
    }
    if (!has_moved && layout.is_blank(line - 1)) leave_gap();
    text_ += has_moved ? "  " : layout.indent(line);
    for (const Token& token : tokens) {
      depth_ += nesting_change(token);
      if (&token != tokens.data() && needs_space(*std::prev(&token), token)) text_ += ' ';
      text_ += token.text;
    }
    while (const Comment* const comment = layout.take_comment(line)) text_.append(" ").append(comment->text);
    text_ += '\n';
  }

  void leave_gap() {
    if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
  }

  const LineMap& lines_;
  std::map<const SourceFile*, FileLayout> layouts_;
  const SourceFile* file_ = nullptr;
  std::uint32_t last_line_ = 0;
  int depth_ = 0;
  std::string text_;
};

}  // namespace

std::string print_tokens(const Tokens& tokens, const LineMap& lines) { return TokenPrinter(lines).print(tokens); }

}  // namespace fragplay::compiler
