#include "compiler/code_limits.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "compiler/line_map.h"

namespace fragplay::compiler {
namespace {

void check_expression_depth(const Tokens& tokens) {
  struct Bracket {
    int outer_depth;
    bool is_a_list;  // its commas part arguments, and are not operators
    bool is_a_block;
  };
  std::vector<Bracket> brackets{{0, false, true}};
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.kind != TokenKind::symbol) continue;
    Bracket& bracket = brackets.back();
    if (nesting_change(token) > 0) {
      const Token before = i > 0 ? tokens[i - 1] : Token{};
      const bool called =
          before == "]" || (before.is_name() &&
                            !is_one_of(before.text, {"if", "else", "for", "while", "do", "switch", "case", "return"}));
      const bool initialiser = token == "{" && (before == "=" || (bracket.is_a_list && !bracket.is_a_block));
      ++depth;
      brackets.push_back({depth, token == "(" ? called : initialiser, token == "{" && !initialiser});
    } else if (nesting_change(token) < 0 && brackets.size() > 1) {
      const bool ends_statement = bracket.is_a_block;
      const int outer_depth = bracket.outer_depth;
      brackets.pop_back();
      depth = ends_statement ? brackets.back().outer_depth : outer_depth;
    } else if (token == ";" || (token == "," && bracket.is_a_list)) {
      depth = bracket.outer_depth;
    } else {
      ++depth;
    }
    if (depth > limits::kExpressionDepth) {
      throw SourceFault{
          token.line,
          fmt::format("the expression is past the limit of {} operators and brackets", limits::kExpressionDepth),
          "split it into several statements"};
    }
  }
}

void check_keyword_counts(const Tokens& tokens) {
  int braces = 0, in_function = 0, in_globals = 0, cases = 0, structs = 0;
  for (const Token& token : tokens) {
    if (token == "{" || token == "}") braces += nesting_change(token);
    // The initialisers of all globals are code of main().
    int& branches = braces > 0 ? in_function : in_globals;
    if (braces == 0) in_function = 0;
    if (token == "struct" && ++structs > limits::kTypes) {
      throw SourceFault{token.line, fmt::format("the pass is past the limit of {} structs", limits::kTypes),
                        "merge some of them"};
    }
    if (token == "case" && ++cases > limits::kSwitchCases) {
      throw SourceFault{token.line, fmt::format("the pass is past the limit of {} cases", limits::kSwitchCases),
                        "look the values up in an array"};
    }
    if (is_one_of(token.text, {"if", "for", "while", "switch", "case", "?", "&&", "||"}) &&
        ++branches > limits::kBranches) {
      throw SourceFault{token.line,
                        fmt::format("the function is past the limit of {} branches and loops", limits::kBranches),
                        "split it into several"};
    }
  }
}

}  // namespace

void check_code_limits(const Tokens& tokens) {
  check_expression_depth(tokens);
  check_keyword_counts(tokens);
}

}  // namespace fragplay::compiler
