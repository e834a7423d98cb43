#include "compiler/interface_variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

class InterfaceReplacer : TokenCopier {
 public:
  InterfaceReplacer(PassCode& code, const std::function<Replacement(const InterfaceVariable&)>& decide)
      : TokenCopier(code.tokens), code_(code), decide_(decide) {}

  Tokens run() {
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
      if (peek(end) != ";") return add("struct", TokenKind::name);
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
    at_ = after_sizes(at_);
    const std::size_t type_end = at_;
    for (bool more = true; more && at_ < tokens_.size();) {
      const std::size_t start = at_;
      InterfaceVariable variable{role, peek(type_start), peek(start),
                                 type_end > type_start + 1 || peek(start + 1) == "["};
      variable.has_initialiser = peek(after_sizes(start)) == "=";
      const std::size_t end = end_of_declarator(start);
      more = peek(end) == ",";
      at_ = after(end);

      const Replacement replacement = variable.name.is_name() ? decide_(variable) : Replacement{};
      if (replacement.dropped) continue;
      copy(type_start, type_end);
      copy(start, replacement.value.empty() ? end : start + 1);
      if (!replacement.value.empty())
        add(code_.spellings.keep(fmt::format("= {}({})", variable.type.text, replacement.value)));
      add(";");
    }
  }

  PassCode& code_;
  const std::function<Replacement(const InterfaceVariable&)>& decide_;
};

}  // namespace

void replace_interface_variables(PassCode& code, const std::function<Replacement(const InterfaceVariable&)>& decide) {
  code.tokens = InterfaceReplacer(code, decide).run();
}

}  // namespace fragplay::compiler
