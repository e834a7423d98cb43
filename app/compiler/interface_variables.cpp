#include "compiler/interface_variables.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "compiler/basic_types.h"
#include "compiler/rewrite.h"
#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

class InterfaceReplacer : TokenCopier {
 public:
  InterfaceReplacer(const Tokens& tokens, Spellings& spellings,
                    const std::function<Replacement(const InterfaceVariable&)>& decide)
      : TokenCopier(tokens), spellings_(spellings), decide_(decide) {}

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
      } else if (token == "uniform") {
        role = Role::uniform;
      } else if (token == "in" || token == "varying" || token == "attribute") {
        role = Role::varying;
      } else if (token == "out") {
        role = Role::output;
      } else if (!is_other_qualifier(token)) {
        break;
      }
    }
    if (!role) return role;
    qualifiers_ = between(at_, at);
    at_ = at;
    return role;
  }

  static bool is_other_qualifier(const Token& token) {
    return is_one_of(original_name(token.text), {"flat", "smooth", "centroid", "noperspective", "invariant", "coherent",
                                                 "volatile", "restrict", "readonly", "writeonly"});
  }

  [[nodiscard]] std::span<const Token> between(std::size_t first, std::size_t end) const {
    return first < end && end <= tokens_.size() ? std::span(tokens_).subspan(first, end - first)
                                                : std::span<const Token>();
  }

  void replace_declaration(Role role) {
    const Token type = peek(at_);
    if (!type.is_name() || type == "struct") return;
    if (peek(at_ + 1) != "{") return replace_declarators(read_declarators(role));
    const std::size_t start = at_;
    const std::size_t end = after(at_ + 1);
    std::vector<Declarator> members;
    for (at_ += 2; at_ + 1 < end;) {
      while (peek(at_) == "layout") at_ = after(at_ + 1);
      if (is_other_qualifier(peek(at_))) ++at_;
      std::ranges::copy(read_declarators(role), std::back_inserter(members));
    }
    at_ = std::max(at_, end);
    if (peek(end) == ";") return replace_declarators(members);
    add("struct", TokenKind::name);
    for (std::size_t at = start; at < end; ++at) {  // A struct's members take no qualifiers.
      if (peek(at) == "layout") {
        at = after(at + 1) - 1;
      } else if (!is_other_qualifier(peek(at))) {
        copy(at, at + 1);
      }
    }
    if (peek(end + 1) == ";") fill_instance(type, members);
  }

  struct Declarator {
    InterfaceVariable variable;
    std::size_t type_start, type_end, start, end;
  };

  std::vector<Declarator> read_declarators(Role role) {
    std::vector<Declarator> declarators;
    const std::size_t type_start = at_;
    at_ = after_sizes(at_);
    const std::size_t type_end = at_;
    for (bool more = true; more && at_ < tokens_.size();) {
      const std::size_t start = at_;
      const std::size_t end = end_of_declarator(start);
      InterfaceVariable variable{role, qualifiers_, peek(type_start), peek(start),
                                 type_end > type_start + 1 || peek(start + 1) == "["};
      if (peek(after_sizes(start)) == "=") variable.initialiser = between(after_sizes(start) + 1, end);
      declarators.push_back({variable, type_start, type_end, start, end});
      more = peek(end) == ",";
      at_ = after(end);
    }
    return declarators;
  }

  // Each becomes a declaration of its own.
  void replace_declarators(const std::vector<Declarator>& declarators) {
    for (const auto& [variable, type_start, type_end, start, end] : declarators) {
      const Replacement replacement = variable.name.is_name() ? decide_(variable) : Replacement{};
      if (replacement.dropped) continue;
      if (!replacement.qualifiers.empty()) add(spellings_.keep(replacement.qualifiers));
      copy(type_start, type_end);
      copy(start, replacement.value.empty() ? end : start + 1);
      if (!replacement.value.empty())
        add(spellings_.keep(fmt::format("= {}({})", variable.type.text, replacement.value)));
      add(";");
    }
  }

  // At the instance's name. One that holds an array or a struct stays zero.
  void fill_instance(const Token& type, std::vector<Declarator>& members) {
    std::string values;
    for (Declarator& member : members) {
      InterfaceVariable& variable = member.variable;
      if (variable.is_array || !basic_type(variable.type.text) || variable.role == Role::output) return;
      variable.is_member = true;
      const std::string value = decide_(variable).value;
      values += fmt::format("{}{}({})", values.empty() ? "" : ", ", variable.type.text, value.empty() ? "0" : value);
    }
    copy_until(at_ + 1);
    add(spellings_.keep(fmt::format("= {}({})", type.text, values)));
  }

  Spellings& spellings_;
  std::span<const Token> qualifiers_;  // of the declaration at hand
  const std::function<Replacement(const InterfaceVariable&)>& decide_;
};

}  // namespace

void replace_interface_variables(PassCode& code, const std::function<Replacement(const InterfaceVariable&)>& decide) {
  code.tokens = InterfaceReplacer(code.tokens, code.spellings, decide).run();
}

std::vector<InterfaceVariable> find_interface_variables(const Tokens& tokens) {
  std::vector<InterfaceVariable> found;
  Spellings spellings;
  InterfaceReplacer(tokens, spellings, [&](const InterfaceVariable& variable) {
    found.push_back(variable);
    return Replacement{};
  }).run();
  return found;
}

std::string_view InterfaceVariable::location() const {
  const auto word = std::ranges::find(qualifiers, "location", &Token::text);
  return qualifiers.end() - word > 2 ? word[2].text : "0";
}

}  // namespace fragplay::compiler
