#include "compiler/declarations.h"

#include <unordered_set>

#include "compiler/token_copier.h"

namespace fragplay::compiler {
namespace {

// Two names in a row, with at most array sizes between, can only be a type and what it declares.
class DeclarationCompleter : TokenCopier {
 public:
  explicit DeclarationCompleter(const Tokens& tokens) : TokenCopier(tokens) {}

  Tokens run() {
    while (!at_end()) {
      const std::size_t start = at_;
      if (peek(at_) == "struct") {
        if (peek(at_ + 1).is_name()) structs_.insert(peek(at_ + 1).text);
        copy_until(after_sizes(peek(at_ + 1).is_name() ? at_ + 2 : at_ + 1));
        if (peek(at_).is_name()) complete_declarators(at_, at_);
      } else if (may_be_type(peek(at_)) && peek(after_sizes(at_)).is_name()) {
        copy_until(after_sizes(at_));
        complete_declarators(start > 0 && peek(start - 1) == "const" ? start - 1 : start, at_);
      } else {
        copy_until(at_ + 1);
      }
    }
    return std::move(result_);
  }

 private:
  static bool may_be_type(const Token& token) {
    return token.is_name() && token != "return" && token != "else" && token != "do" && token != "case" &&
           token != "const" && token != "precise" && token != "invariant";
  }

  // The type is empty if it cannot be repeated.
  void complete_declarators(std::size_t type_start, std::size_t type_end) {
    if (peek(at_ + 1) == "(") return copy_until(after(at_ + 1));  // a function and its parameters
    while (true) {
      const std::size_t end = end_of_declarator(at_);
      const bool bare = peek(at_).is_name() && after_sizes(at_) == end;
      copy_until(end);
      if (bare) {
        add("=");
        add(kNoInitialiser, TokenKind::name);
      }
      if (peek(at_) != ",") return;
      copy_until(at_ + 1);
      if (type_start < type_end && structs_.contains(peek(at_).text)) {
        result_.back().text = ";";
        copy(type_start, type_end);
      }
    }
  }

  std::unordered_set<std::string_view> structs_;
};

}  // namespace

Tokens complete_declarations(const Tokens& tokens) { return DeclarationCompleter(tokens).run(); }

}  // namespace fragplay::compiler
