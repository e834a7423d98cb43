#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string_view>

#include "compiler/lexer.h"
#include "compiler/line_map.h"
#include "compiler/macros.h"
#include "compiler/project.h"

namespace fragplay::compiler {

// One pass after preprocessing, with the text that its tokens point into.
struct PassCode {
  Tokens tokens;
  std::set<std::string_view> extensions;   // that #extension asks for
  std::set<std::string_view> directives;   // those of its language that it has
  std::optional<SourceFault> nonstandard;  // the first thing that a browser's preprocessor would refuse, includes aside
  LineMap lines;
  std::deque<Lexer> lexers;
  Spellings spellings;
};

// Preprocesses Common and a pass's file as one text. It accepts all that a browser does, with the browser's macros, and
// also #include, #version, #extension, ## and unknown names in #if. Throws SourceFault, which `code.lines` explains.
void preprocess(const Project& project, std::size_t file, PassKind kind, PassCode& code);

}  // namespace fragplay::compiler
