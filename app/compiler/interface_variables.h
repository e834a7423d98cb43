#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "compiler/preprocessor.h"

namespace fragplay::compiler {

// A `uniform`, `in`, `varying` or `out` that the shader declares itself.
struct InterfaceVariable {
  enum class Role : std::uint8_t { input, output };

  Role role;
  Token type, name;
  bool is_array = false;
  bool has_initialiser = false;
};

// What becomes of one.
struct Replacement {
  bool dropped = false;
  std::string value;  // converted to its type, this is its initial value; if empty, it keeps its own or is zero
};

// Makes every such declaration a plain global, or drops it, as `decide` says. A uniform block becomes a struct, or
// plain globals if it has no instance name.
void replace_interface_variables(PassCode& code, const std::function<Replacement(const InterfaceVariable&)>& decide);

}  // namespace fragplay::compiler
