#include "compiler/interface_variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace fragplay::compiler {
namespace {

int nesting_change(const Token& token) {
  if (token.kind != TokenKind::symbol) return 0;
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

class InterfaceReplacer {
 public:
  InterfaceReplacer(PassCode& code, const std::function<Fate(const InterfaceVariable&)>& decide)
      : code_(code), tokens_(code.tokens), decide_(decide) {}

  Tokens run() {
    result_.reserve(tokens_.size());
    int depth = 0;
    bool starts_statement = true;
    while (at_ < tokens_.size()) {
      if (starts_statement) {
        if (const auto role = read_qualifiers()) {
          replace_declaration(*role);
          continue;
        }
      }
      const Token& token = tokens_[at_++];
      result_.push_back(token);
      depth += nesting_change(token);
      starts_statement = depth == 0 && (token == ";" || token == "}");
    }
    return std::move(result_);
  }

 private:
  using Role = InterfaceVariable::Role;

  [[nodiscard]] Token peek(std::size_t at) const { return at < tokens_.size() ? tokens_[at] : Token{}; }

  // The position after the token at `at`, or after its closing bracket.
  [[nodiscard]] std::size_t after(std::size_t at) const {
    int depth = 0;
    do {
      depth += nesting_change(peek(at++));
    } while (depth > 0 && at < tokens_.size());
    return std::min(at, tokens_.size());
  }

  void copy(std::size_t from, std::size_t to) {
    result_.insert(result_.end(), tokens_.data() + from, tokens_.data() + to);
  }

  // Takes nothing unless the qualifiers are those of an interface variable.
  std::optional<Role> read_qualifiers() {
    std::optional<Role> role;
    std::size_t at = at_;
    for (;; ++at) {
      const Token token = peek(at);
      if (token == "layout" && peek(at + 1) == "(") {
        at = after(at + 1) - 1;
      } else if (token == "uniform" || token == "in" || token == "varying" || token == "attribute") {
        role = Role::input;
      } else if (token == "out") {
        role = Role::output;
      } else if (token != "flat" && token != "smooth" && token != "centroid" && token != "noperspective" &&
                 token != "invariant") {
        break;
      }
    }
    if (role) at_ = at;
    return role;
  }

  void replace_declaration(Role role) {
    const Token type = peek(at_);
    if (!type.is_name() || type == "struct") return;
    if (peek(at_ + 1) == "{") {
      const std::size_t end = after(at_ + 1);
      if (peek(end) != ";") return result_.push_back({.text = "struct", .line = type.line, .kind = TokenKind::name});
      for (at_ += 2; at_ + 1 < end;) {
        while (peek(at_) == "layout") at_ = after(at_ + 1);
        replace_declarators(role);
      }
      at_ = std::max(at_, end);
    } else {
      replace_declarators(role);
    }
  }

  // Each declarator becomes a declaration of its own.
  void replace_declarators(Role role) {
    const std::size_t type_start = at_;
    at_ = after(at_);
    while (peek(at_) == "[") at_ = after(at_);
    const std::size_t type_end = at_;
    for (bool more = true; more && at_ < tokens_.size();) {
      const std::size_t start = at_;
      InterfaceVariable variable{role, peek(type_start), peek(start),
                                 type_end > type_start + 1 || peek(start + 1) == "["};
      for (; at_ < tokens_.size() && peek(at_) != "," && peek(at_) != ";"; at_ = after(at_)) {
        if (peek(at_) == "=") variable.has_initialiser = true;
      }
      const std::size_t end = at_;
      more = peek(end) == ",";
      at_ = after(at_);

      const Fate fate = variable.name.is_name() ? decide_(variable) : Fate{};
      if (fate.dropped) continue;
      copy(type_start, type_end);
      copy(start, fate.value.empty() ? end : start + 1);
      const std::string tail = fate.value.empty() ? ";" : fmt::format("= {}({});", variable.type.text, fate.value);
      result_.push_back({.text = code_.spellings.keep(tail), .line = variable.name.line, .kind = TokenKind::symbol});
    }
  }

  PassCode& code_;
  const Tokens& tokens_;
  const std::function<Fate(const InterfaceVariable&)>& decide_;
  std::size_t at_ = 0;
  Tokens result_;
};

}  // namespace

void replace_interface_variables(PassCode& code, const std::function<Fate(const InterfaceVariable&)>& decide) {
  code.tokens = InterfaceReplacer(code, decide).run();
}

}  // namespace fragplay::compiler
