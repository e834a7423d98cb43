#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/lexer.h"

namespace fragplay::compiler {

using Tokens = std::vector<Token>;

// Owns the text of tokens that no file holds.
class Spellings {
 public:
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

 private:
  std::deque<std::string> texts_;
};

struct Macro {
  bool takes_arguments = false;
  std::unordered_map<std::string_view, std::size_t> parameters;  // to their positions
  Tokens body;
  bool expanding = false;
};

// Throws SourceFault if a name or number is longer than WebGL allows.
void check_token_length(std::size_t length, const Token& where);

// Throws SourceFault if a pass has too many.
void check_token_count(std::size_t count, const Token& where);

// What all the expanders of one pass share.
struct MacroTable {
  void define(std::string_view name, Macro macro) { by_name[name] = &all.emplace_back(std::move(macro)); }
  // Counts tokens against the limit. Throws SourceFault.
  void spend(std::size_t tokens, const Token& where) { check_token_count(spent += tokens, where); }

  std::deque<Macro> all;  // a macro may be undefined while its arguments are being read
  std::unordered_map<std::string_view, Macro*> by_name;
  std::function<std::uint32_t(std::uint32_t)> visible_line;  // the value of __LINE__ on a token's line
  // Told of each thing that is accepted here and not in a browser. The text follows "a browser refuses".
  std::function<void(std::uint32_t line, const std::string& what)> note_liberty;
  Spellings* spellings = nullptr;
  std::size_t spent = 0;
};

// Expands macros in a stream of tokens as browsers do, and pastes with ## as desktop compilers do. Throws SourceFault.
class Expander {
 public:
  Expander(std::function<Token()> source, MacroTable& macros, std::size_t depth = 0)
      : source_(std::move(source)), macros_(macros), depth_(depth) {}

  Token next();
  Token next_unexpanded();

 private:
  struct Expansion {
    Macro* macro;
    Tokens tokens;
    std::size_t at = 0;
  };

  bool expand(Macro& macro, const Token& name);
  std::vector<Tokens> read_arguments(const Macro& macro, const Token& name);
  Tokens expand_argument(const Tokens& argument);
  Tokens substitute(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments);
  Token paste(const Token& left, const Token& right);

  std::function<Token()> source_;
  MacroTable& macros_;
  std::size_t depth_;
  std::vector<Expansion> stack_;
  std::optional<Token> looked_at_;
  // While a call's arguments are read and expanded, the macros that ended on the way. They stay disabled until then.
  std::optional<std::vector<Macro*>> ended_;
};

// The value of an #if's expression. Names that are not macros count as 0. Throws SourceFault.
[[nodiscard]] bool evaluate_condition(Expander& expression, const MacroTable& macros, std::uint32_t line);

}  // namespace fragplay::compiler
