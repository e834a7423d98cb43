#include "compiler/macros.h"

#include <fmt/format.h>

#include <utility>

#include "base/limits.h"
#include "compiler/line_map.h"

namespace fragplay::compiler {

void check_token_length(std::size_t length, const Token& where) {
  if (length > limits::kTokenLength) {
    throw SourceFault{where.line,
                      fmt::format("a name or number is past the limit of {} characters", limits::kTokenLength)};
  }
}

void check_token_count(std::size_t count, const Token& where) {
  if (count > limits::kExpandedTokens) {
    throw SourceFault{where.line, fmt::format("the code expands past the limit of {} tokens", limits::kExpandedTokens),
                      "use functions or loops in place of nested macros"};
  }
}

Token Expander::next_unexpanded() {
  if (looked_at_) return *std::exchange(looked_at_, std::nullopt);
  while (!stack_.empty()) {
    Expansion& top = stack_.back();
    if (top.at < top.tokens.size()) return top.tokens[top.at++];
    if (ended_) {
      ended_->push_back(top.macro);
    } else {
      top.macro->expanding = false;
    }
    stack_.pop_back();
  }
  return source_();
}

Token Expander::next() {
  while (true) {
    Token token = next_unexpanded();
    if (!token.is_name() || token.painted) return token;
    if (token == "__LINE__") {
      token.kind = TokenKind::number;
      token.text = macros_.spellings->keep(std::to_string(macros_.visible_line(token.line)));
      return token;
    }
    const auto found = macros_.by_name.find(token.text);
    if (found == macros_.by_name.end()) return token;
    token.painted = found->second->expanding;
    if (token.painted || !expand(*found->second, token)) return token;
  }
}

// False for a function-like macro that is not being called.
bool Expander::expand(Macro& macro, const Token& name) {
  if (depth_ + stack_.size() >= limits::kMacroDepth) {
    throw SourceFault{name.line, fmt::format("macros nest past the limit of {} levels", limits::kMacroDepth),
                      "use functions or loops in place of nested macros"};
  }
  std::vector<Tokens> arguments;
  if (macro.takes_arguments) {
    if (const Token after = next_unexpanded(); after != "(") {
      looked_at_ = after;
      return false;
    }
    ended_.emplace();
    arguments = read_arguments(macro, name);
  }
  Tokens tokens = substitute(macro, name, arguments);
  if (ended_) {
    for (Macro* ended : *ended_) ended->expanding = false;
    ended_.reset();
  }
  macro.expanding = true;
  stack_.push_back({&macro, std::move(tokens)});
  return true;
}

std::vector<Tokens> Expander::read_arguments(const Macro& macro, const Token& name) {
  std::vector<Tokens> arguments(1);
  for (int open = 1;;) {
    const Token token = next_unexpanded();
    if (token.is_end()) throw SourceFault{name.line, fmt::format("the call of the macro '{}' has no ')'", name.text)};
    macros_.spend(1, name);
    if (token == "(") ++open;
    if (token == ")" && --open == 0) break;
    if (token == "," && open == 1) {
      arguments.emplace_back();
    } else {
      arguments.back().push_back(token);
    }
  }
  if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (arguments.size() != macro.parameters.size()) {
    throw SourceFault{name.line, fmt::format("the macro '{}' takes {} arguments, not {}", name.text,
                                             macro.parameters.size(), arguments.size())};
  }
  return arguments;
}

Tokens Expander::expand_argument(const Tokens& argument) {
  std::size_t at = 0;
  Expander expander([&] { return at < argument.size() ? argument[at++] : Token{}; }, macros_,
                    depth_ + stack_.size() + 1);
  Tokens result;
  for (Token token = expander.next(); !token.is_end(); token = expander.next()) result.push_back(token);
  return result;
}

Tokens Expander::substitute(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments) {
  macros_.spend(macro.body.size(), name);
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  result.reserve(macro.body.size());
  std::size_t operand_start = 0;  // of what the next ## has on its left, which may be empty
  for (std::size_t i = 0; i < macro.body.size(); ++i) {
    const bool pastes = macro.body[i] == "##" && i + 1 < macro.body.size();
    if (pastes) macros_.note_liberty(name.line, "## in a macro");
    if (pastes) ++i;
    Token token = macro.body[i];
    token.line = name.line;
    token.column = name.column;

    const std::size_t start = result.size();
    if (const auto found = macro.parameters.find(token.text); found == macro.parameters.end()) {
      result.push_back(token);
    } else {
      const std::size_t position = found->second;
      const bool as_written = pastes || (i + 1 < macro.body.size() && macro.body[i + 1] == "##");
      if (!as_written && !expanded[position]) expanded[position] = expand_argument(arguments[position]);
      const Tokens& value = as_written ? arguments[position] : *expanded[position];
      macros_.spend(value.size(), name);
      result.insert(result.end(), value.begin(), value.end());
    }

    if (!pastes) {
      operand_start = start;
    } else if (operand_start < start && start < result.size()) {
      result[start - 1] = paste(result[start - 1], result[start]);
      result.erase(result.begin() + static_cast<std::ptrdiff_t>(start));
    }
  }
  return result;
}

Token Expander::paste(const Token& left, const Token& right) {
  check_token_length(left.text.size() + right.text.size(), left);
  macros_.spend(left.text.size() + right.text.size(), left);
  const std::string_view text = macros_.spellings->keep(fmt::format("{}{}", left.text, right.text));
  Lexer lexer(text);
  const Token pasted = lexer.next();
  if (pasted.text != text) {
    throw SourceFault{left.line, fmt::format("pasting '{}' and '{}' does not give one token", left.text, right.text)};
  }
  return {.text = text, .line = left.line, .kind = pasted.kind};
}

}  // namespace fragplay::compiler
