#pragma once

#include <set>

#include "compiler/project.h"

namespace fragplay::compiler {

// Gives the text of files with their includes in place, and with their dialect's own directives made comments. It
// remembers which files said `#pragma once`, so one object serves the files of one pass.
class Flattener {
 public:
  explicit Flattener(const Project& project) : project_(project) {}

  // Throws an Error that names no file if the text grows past the limit.
  [[nodiscard]] std::string text_of(std::size_t file);

 private:
  void append(std::size_t file, const Language& language, bool is_conditional, std::string& text);

  const Project& project_;
  std::set<std::size_t> done_;     // or open
  std::set<std::size_t> guarded_;  // have been written inside an include guard
};

}  // namespace fragplay::compiler
