#include "compiler/code_limits.h"

#include <fmt/format.h>

#include <set>

#include "base/limits.h"
#include "compiler/line_map.h"
#include "compiler/rewrite.h"

namespace fragplay::compiler {
namespace {

void check_expression_depth(const Tokens& tokens) {
  struct Bracket {
    int outer_depth;
    bool is_a_list;  // its commas part arguments, and are not operators
    bool is_a_block;
    int items = 1;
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
      if (token == "," && ++bracket.items > limits::kListedElements) {
        throw SourceFault{token.line,
                          fmt::format("the array is past the limit of {} listed elements", limits::kListedElements),
                          "split it, or move its data into a texture"};
      }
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

double call_graph_steps(const Tokens& tokens) {
  const auto check = [](std::size_t count, std::size_t limit, const Token& where, std::string_view what) {
    if (count <= limit) return;
    throw SourceFault{where.line, fmt::format("the code is past the limit of {} {}", limit, what),
                      "merge or split some functions"};
  };
  std::set<std::size_t> declarations;
  Names functions;
  for (const std::size_t at : file_scope_declarations(tokens)) {
    if (tokens[at + 1] != "(") continue;
    declarations.insert(at);
    functions.insert(tokens[at].text);
  }

  std::size_t bodies = 0, parameters = 0, calls = 0;
  std::set<std::pair<std::size_t, std::string_view>> pairs;
  int depth = 0;
  bool in_declaration = false;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    depth += nesting_change(token);
    if (depth == 0 && token.is_name() && declarations.contains(at)) {
      in_declaration = true;
      parameters = 1;
    } else if (in_declaration && token == ",") {
      check(++parameters, limits::kFunctionParameters, token, "parameters for a function");
    } else if (in_declaration && depth == 0) {
      in_declaration = false;
      if (tokens[at + 1] == "{") check(++bodies, limits::kFunctions, token, "functions");
    } else if (tokens[at + 1] == "(" && functions.contains(token.text)) {
      ++calls;
      pairs.emplace(bodies, token.text);
      check(pairs.size(), limits::kFunctions, token, "pairs of a function and one that it calls");
    }
  }
  return static_cast<double>(bodies) * static_cast<double>(calls) * static_cast<double>(calls);
}

void check_code_limits(const Tokens& tokens) {
  check_expression_depth(tokens);
  check_keyword_counts(tokens);
}

}  // namespace fragplay::compiler
