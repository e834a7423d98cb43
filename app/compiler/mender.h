#pragma once

#include <unordered_map>

#include "compiler/listing.h"

namespace fragplay::compiler {

// Mends what a browser takes and glslang does not, where only glslang can tell: on the lines that its log names.
class Mender {
 public:
  Mender(Tokens& tokens, Spellings& spellings) : tokens_(tokens), spellings_(spellings) {}

  // Whether it has changed the tokens, which `listing` was made from.
  [[nodiscard]] bool mend(std::string_view log, const Listing& listing);

 private:
  using Places = std::vector<std::size_t>;

  // A function that has the parameters of a built-in one takes its place, under another name.
  bool rename_functions(const Places& errors);
  // But the other forms of the built-in one can still be called.
  bool restore_calls(const Places& errors);
  // A global `const` whose value glslang cannot fold, such as the inverse of a matrix, becomes a variable.
  bool drop_const(const Places& errors);

  Tokens& tokens_;
  Spellings& spellings_;
  std::unordered_map<std::string_view, std::string_view> built_in_names_;  // by the new names
};

}  // namespace fragplay::compiler
