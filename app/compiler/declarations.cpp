#include "compiler/declarations.h"

#include <unordered_set>

#include "compiler/basic_types.h"
#include "compiler/line_map.h"
#include "compiler/token_copier.h"
#include "spirv/passes/fill_placeholders.h"

namespace fragplay::compiler {
namespace {

// Two names in a row, with at most array sizes between, can only be a type and what it declares.
class DeclarationCompleter : TokenCopier {
 public:
  DeclarationCompleter(const Tokens& tokens, Spellings& spellings) : TokenCopier(tokens), spellings_(spellings) {}

  Tokens run() {
    while (!at_end()) {
      const std::size_t start = at_;
      const bool is_const = start > 0 && peek(start - 1) == "const";
      if (peek(at_) == "struct") {
        if (peek(at_ + 1).is_name()) structs_.insert(peek(at_ + 1).text);
        copy_until(after_sizes(peek(at_ + 1).is_name() ? at_ + 2 : at_ + 1));
        if (peek(at_).is_name()) complete_declarators({at_, at_, is_const});
      } else if (may_be_type(peek(at_)) && peek(after_sizes(at_)).is_name()) {
        copy_until(after_sizes(at_));
        complete_declarators({is_const ? start - 1 : start, at_, is_const});
      } else {
        copy_until(at_ + 1);
      }
    }
    return std::move(result_);
  }

 private:
  // The tokens of a type, which are none if it cannot be repeated.
  struct Type {
    std::size_t begin, end;
    bool is_const;
  };

  // Of a variable that can be given a value.
  static bool may_be_type(const Token& token) {
    return token.is_name() && !is_one_of(token.text, {"sampler2D", "sampler3D", "samplerCube"}) &&
           !precedes_expression(token) && !is_one_of(token.text, {"const", "precise", "invariant"});
  }

  void complete_declarators(const Type& type) {
    if (peek(at_ + 1) == "(") return copy_until(after(at_ + 1));  // a function and its parameters
    while (true) {
      const std::size_t end = end_of_declarator(at_);
      if (peek(at_).is_name() && after_sizes(at_) == end && !type.is_const) {
        add_zeroed(type, end);
      } else {
        copy_until(end);
      }
      if (peek(at_) != ",") return;
      ++at_;
      add_separator(type);
    }
  }

  // Before the declarator at at_.
  void add_separator(const Type& type) {
    const bool stands_alone = starts_statement(type.begin > 0 ? peek(type.begin - 1) : Token{});
    const bool splits = type.begin < type.end && (structs_.contains(peek(at_).text) || (type.is_const && stands_alone));
    add(splits ? ";" : ",");
    if (splits) copy(type.begin, type.end);
  }

  // `float x` becomes `float x = float(0)`, and `S a[2]` becomes `S _fpZeroa[2], a[2] = _fpZeroa`.
  void add_zeroed(const Type& type, std::size_t end) {
    if (type.end == type.begin + 1 && end == at_ + 1 && basic_type(peek(type.begin).text)) {
      copy_until(end);
      add("=");
      add(peek(type.begin).text, TokenKind::name);
      add("(");
      add("0", TokenKind::number);
      return add(")");
    }
    refuse_missing_size(type.begin, type.end);
    refuse_missing_size(at_, end);
    const std::string_view zero = spellings_.keep(std::string(spirv::kZeroPlaceholder).append(peek(at_).text));
    add(zero, TokenKind::name);
    copy(at_ + 1, end);
    add_separator(type);
    copy_until(end);
    add("=");
    add(zero, TokenKind::name);
  }

  void refuse_missing_size(std::size_t begin, std::size_t end) const {
    for (std::size_t at = begin; at < end; at = after(at)) {
      if (peek(at) == "[" && peek(at + 1) == "]") throw SourceFault{peek(at).line, "the array needs a size"};
    }
  }

  Spellings& spellings_;
  std::unordered_set<std::string_view> structs_;
};

}  // namespace

Tokens complete_declarations(const Tokens& tokens, Spellings& spellings) {
  return DeclarationCompleter(tokens, spellings).run();
}

}  // namespace fragplay::compiler
