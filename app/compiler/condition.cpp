#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "base/limits.h"
#include "compiler/line_map.h"
#include "compiler/macros.h"

namespace fragplay::compiler {
namespace {

// Values are 32-bit and wrap. They are held wider, so that no step overflows.
using Wide = std::int64_t;

struct ConditionOperator {
  std::string_view spelling;
  int precedence;
  Wide (*apply)(Wide, Wide);
};

#define FRAGPLAY_OPERATOR(symbol, precedence, value)                   \
  ConditionOperator {                                                  \
    symbol, precedence, [](Wide a, Wide b) -> Wide { return (value); } \
  }
constexpr std::array kConditionOperators{
    FRAGPLAY_OPERATOR("||", 1, a || b),
    FRAGPLAY_OPERATOR("&&", 2, (a && b)),
    FRAGPLAY_OPERATOR("|", 3, a | b),
    FRAGPLAY_OPERATOR("^", 4, a ^ b),
    FRAGPLAY_OPERATOR("&", 5, (a & b)),
    FRAGPLAY_OPERATOR("==", 6, a == b),
    FRAGPLAY_OPERATOR("!=", 6, a != b),
    FRAGPLAY_OPERATOR("<", 7, a < b),
    FRAGPLAY_OPERATOR(">", 7, a > b),
    FRAGPLAY_OPERATOR("<=", 7, a <= b),
    FRAGPLAY_OPERATOR(">=", 7, a >= b),
    FRAGPLAY_OPERATOR("<<", 8, a << (b & 31)),
    FRAGPLAY_OPERATOR(">>", 8, static_cast<std::uint32_t>(a) >> (b & 31)),
    FRAGPLAY_OPERATOR("+", 9, a + b),
    FRAGPLAY_OPERATOR("-", 9, a - b),
    FRAGPLAY_OPERATOR("*", 10, (a * b)),
    FRAGPLAY_OPERATOR("/", 10, b == 0 ? 0 : a / b),
    FRAGPLAY_OPERATOR("%", 10, b == 0 ? 0 : a % b),
};
#undef FRAGPLAY_OPERATOR

class Condition {
 public:
  Condition(Expander& tokens, const MacroTable& macros, std::uint32_t line)
      : tokens_(tokens), macros_(macros), line_(line), token_(tokens.next()) {}

  bool evaluate() {
    const Wide value = expression(1, true, 0);
    if (!token_.is_end()) unexpected();
    return value != 0;
  }

 private:
  [[noreturn]] void unexpected() const {
    throw SourceFault{line_, token_.is_end() ? "the condition ends too soon"
                                             : fmt::format("'{}' has no meaning here in a condition", token_.text)};
  }

  // `counts` is false on the side of && or || that does not decide.
  Wide expression(int least_precedence, bool counts, int depth) {
    Wide left = operand(counts, depth);
    while (true) {
      const auto* found = std::ranges::find(kConditionOperators, token_.text, &ConditionOperator::spelling);
      if (found == kConditionOperators.end() || found->precedence < least_precedence) return left;
      const std::string_view spelling = found->spelling;
      token_ = tokens_.next();
      const bool decided = (spelling == "||" && left != 0) || (spelling == "&&" && left == 0);
      const Wide right = expression(found->precedence + 1, counts && !decided, depth + 1);
      if (counts && right == 0 && (spelling == "/" || spelling == "%")) {
        throw SourceFault{line_, "the condition divides by zero"};
      }
      left = static_cast<std::int32_t>(found->apply(left, right));
    }
  }

  Wide operand(bool counts, int depth) {
    if (depth > limits::kMacroDepth) {
      throw SourceFault{line_, fmt::format("the condition nests past the limit of {}", limits::kMacroDepth)};
    }
    const Token first = token_;
    Wide value = 0;
    if (first == "-" || first == "+" || first == "!" || first == "~") {
      token_ = tokens_.next();
      value = operand(counts, depth + 1);
      if (first == "!") return value == 0;
      return static_cast<std::int32_t>(first == "-" ? -value : first == "~" ? ~value : value);
    }
    if (first == "(") {
      token_ = tokens_.next();
      value = expression(1, counts, depth + 1);
      if (token_ != ")") unexpected();
    } else if (first == "defined") {
      value = is_defined();
    } else if (first.kind == TokenKind::number) {
      value = integer();
    } else if (!first.is_name()) {
      unexpected();
    } else if (counts) {
      macros_.note_liberty(line_, fmt::format("the undefined name '{}' in a condition", first.text));
    }
    token_ = tokens_.next();
    return value;
  }

  bool is_defined() {
    token_ = tokens_.next_unexpanded();
    const bool bracketed = token_ == "(";
    if (bracketed) token_ = tokens_.next_unexpanded();
    if (!token_.is_name()) unexpected();
    const bool defined = macros_.by_name.contains(token_.text);
    if (bracketed) token_ = tokens_.next_unexpanded();
    if (bracketed && token_ != ")") unexpected();
    return defined;
  }

  [[nodiscard]] Wide integer() const {
    const std::string digits(token_.text);
    char* stop = nullptr;
    const auto value = std::strtoull(digits.c_str(), &stop, 0);
    const std::string_view suffix = stop;
    if (!suffix.empty() && suffix != "u" && suffix != "U") unexpected();
    return static_cast<std::int32_t>(value);
  }

  Expander& tokens_;
  const MacroTable& macros_;
  std::uint32_t line_;
  Token token_;
};

}  // namespace

bool evaluate_condition(Expander& expression, const MacroTable& macros, std::uint32_t line) {
  return Condition(expression, macros, line).evaluate();
}

}  // namespace fragplay::compiler
