#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "compiler/preprocessor.h"

namespace fragplay::compiler {

// A `uniform`, `in`, `varying` or `out` that the shader declares itself. Its spans point into the shader's tokens.
struct InterfaceVariable {
  enum class Role : std::uint8_t { uniform, varying, output };

  Role role;
  std::span<const Token> qualifiers;
  Token type, name;
  bool is_array = false;
  bool is_member = false;  // of a block with an instance name
  std::span<const Token> initialiser;

  [[nodiscard]] bool has_qualifier(std::string_view word) const {
    return std::ranges::contains(qualifiers, word, &Token::text);
  }
  // As written; "0" if it has none.
  [[nodiscard]] std::string_view location() const;
};

// What becomes of one.
struct Replacement {
  bool dropped = false;
  std::string value;       // converted to its type, this is its initial value; if empty, it keeps its own or is zero
  std::string qualifiers;  // in place of its own
};

// Makes every such declaration a plain global, or drops it, as `decide` says. A block becomes a struct, or plain
// globals if it has no instance name.
void replace_interface_variables(PassCode& code, const std::function<Replacement(const InterfaceVariable&)>& decide);

[[nodiscard]] std::vector<InterfaceVariable> find_interface_variables(const Tokens& tokens);

}  // namespace fragplay::compiler
