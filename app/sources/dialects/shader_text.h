#pragma once

#include <initializer_list>
#include <string_view>

#include "compiler/rewrite.h"

namespace fragplay::sources {

// What can be seen of GLSL without preprocessing it.
class ShaderText {
 public:
  // `text` must outlive it.
  explicit ShaderText(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const compiler::Tokens& tokens() const { return tokens_; }
  [[nodiscard]] bool mentions(std::string_view name) const { return names_.contains(name); }
  [[nodiscard]] bool mentions_any(std::initializer_list<std::string_view> names) const;
  // These tokens in a row.
  [[nodiscard]] bool has(std::initializer_list<std::string_view> run) const;
  // Whether it is first mentioned with no declaration, and not as a member.
  [[nodiscard]] bool takes_for_given(std::string_view name) const;

 private:
  std::string_view text_;
  compiler::Lexer lexer_;
  compiler::Tokens tokens_;
  compiler::Names names_;
};

}  // namespace fragplay::sources
