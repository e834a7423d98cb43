#include "compiler/site/hoist_globals.h"

#include <span>

#include "compiler/rewrite.h"
#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

class GlobalHoister : TokenCopier {
 public:
  GlobalHoister(const Tokens& tokens, Tokens& statements) : TokenCopier(tokens), statements_(statements) {}

  Tokens run() {
    while (!at_end()) {
      const std::size_t type = at_ + (peek(at_) == "const" ? 1 : 0);
      const std::size_t name = after_sizes(type);
      if (peek(at_) == ";") {
        ++at_;  // which only desktop GLSL allows here
      } else if (peek(type) == "struct" && peek(name + 1) == "{" && peek(after(name + 1)).is_name()) {
        copy(type, after(name + 1));
        add(";");
        take_variables(name, name + 1, after(name + 1));
      } else if (peek(type) == "struct" || !peek(type).is_name() || !peek(name).is_name()) {
        copy_statement();
      } else if (peek(name + 1) == "(") {
        variable_.insert(peek(name).text);
        copy_until(after(name + 1));
        copy_until(after(at_));  // its body, or the semicolon
      } else {
        take_variables(type, name, name);
      }
    }
    return std::move(result_);
  }

 private:
  void copy_statement() {
    std::size_t end = at_;
    while (end < tokens_.size() && peek(end) != ";") end = after(end);
    copy_until(after(end));
  }

  [[nodiscard]] bool is_constant(std::size_t from, std::size_t to) const {
    for (std::size_t at = from; at < to; ++at) {
      const std::string_view name = peek(at).text;
      const bool is_input = name.starts_with("iChannel") || name.starts_with("gl_") ||
                            is_one_of(name, {"iResolution", "iTime", "iTimeDelta", "iFrameRate", "iFrame", "iMouse",
                                             "iDate", "iSampleRate"});
      if (peek(at - 1) != "." && (is_input || variable_.contains(name))) return false;
    }
    return true;
  }

  // Each declarator becomes a declaration of its own, since only some may lose their `const`.
  void take_variables(std::size_t type, std::size_t end_of_type, std::size_t first) {
    const bool is_const = peek(at_) == "const";
    std::size_t name = first;
    for (bool more = true; more;) {
      const std::size_t equals = after_sizes(name);
      const std::size_t end = end_of_declarator(name);
      const bool has_size = std::ranges::none_of(
          std::array{type + 1, name + 1}, [&](std::size_t at) { return peek(at) == "[" && peek(at + 1) == "]"; });
      const bool moves = peek(equals) == "=" && has_size && !is_constant(equals + 1, end);
      const std::size_t start = result_.size();
      if (is_const && !moves) copy(at_, at_ + 1);
      copy(type, end_of_type);
      for (Token& token : std::span(result_).subspan(start)) token.line = peek(name).line;
      copy(name, moves ? std::min(equals, end) : end);
      add(";");
      if (moves) add_assignment(name, equals, end);
      if (moves || !is_const) variable_.insert(peek(name).text);
      more = peek(end) == "," && peek(end + 1).is_name();
      name = after(end);
    }
    at_ = name;
  }

  void add_assignment(std::size_t name, std::size_t equals, std::size_t end) {
    statements_.push_back(peek(name));
    statements_.insert(statements_.end(), tokens_.data() + equals, tokens_.data() + end);
    statements_.push_back({.text = ";", .line = statements_.back().line, .kind = TokenKind::symbol});
  }

  Tokens& statements_;
  Names variable_;  // the globals and functions that are no constants
};

}  // namespace

Tokens hoist_globals(const Tokens& tokens, Tokens& statements) { return GlobalHoister(tokens, statements).run(); }

}  // namespace fragplay::compiler
