#include "sources/dialects/shader_text.h"

#include "base/limits.h"
#include "compiler/declarations.h"

namespace fragplay::sources {

ShaderText::ShaderText(std::string_view text) : text_(text), lexer_(text) {
  for (compiler::Token token = lexer_.next(); !token.is_end() && tokens_.size() < limits::kExpandedTokens;
       token = lexer_.next()) {
    tokens_.push_back(token);
    if (token.is_name()) names_.insert(token.text);
  }
}

bool ShaderText::mentions_any(std::initializer_list<std::string_view> names) const {
  return std::ranges::any_of(names, [this](std::string_view name) { return mentions(name); });
}

bool ShaderText::has(std::initializer_list<std::string_view> run) const {
  return mentions(*run.begin()) && !std::ranges::search(tokens_, run, {}, &compiler::Token::text).empty();
}

bool ShaderText::takes_for_given(std::string_view name) const {
  if (!mentions(name)) return false;
  for (std::size_t at = 1; at < tokens_.size(); ++at) {
    const compiler::Token& before = tokens_[at - 1];
    if (tokens_[at] == name && before != ".") return !before.is_name() || compiler::precedes_expression(before);
  }
  return false;
}

}  // namespace fragplay::sources
