#include "demo/formula.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "base/error.h"
#include "base/limits.h"

namespace fragplay {
namespace {

constexpr std::size_t kLongestFormula = 1000;  // which also bounds the depth of its brackets

bool is_word_part(char c) { return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'); }

class FormulaReader {
 public:
  FormulaReader(const std::string& formula, const FormulaInputs& inputs) : next_(formula.c_str()), inputs_(inputs) {}

  std::optional<double> read() {
    const double value = sum();
    return failed_ || peek() != '\0' ? std::nullopt : std::optional(value);
  }

 private:
  char peek() {
    while (*next_ == ' ') ++next_;
    return *next_;
  }
  bool take(char symbol) {
    if (peek() != symbol) return false;
    ++next_;
    return true;
  }
  void expect(char symbol) { failed_ |= !take(symbol); }
  double fail() {
    failed_ = true;
    return 0;
  }

  std::string_view word() {
    const char* const start = next_;
    while (is_word_part(*next_)) ++next_;
    return {start, next_};
  }

  double sum() {
    double value = product();
    while (true) {
      if (take('+')) {
        value += product();
      } else if (take('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = operand();
    while (true) {
      if (take('*')) {
        value *= operand();
      } else if (take('/')) {
        value /= operand();
      } else {
        return value;
      }
    }
  }

  double operand() {
    if (take('-')) return -operand();
    if (take('$')) return variable(word());
    if (*next_ == '.' || (*next_ >= '0' && *next_ <= '9')) {
      char* end = nullptr;
      const double number = std::strtod(next_, &end);
      next_ = end;
      return number;
    }
    const std::string_view function = word();
    if (!take('(')) return fail();
    const double first = sum();
    const bool takes_two = function == "min" || function == "max" || function == "pow";
    if (takes_two) expect(',');
    const double second = takes_two ? sum() : 0;
    expect(')');
    return call(function, first, second);
  }

  double call(std::string_view function, double first, double second) {
    if (function.empty()) return first;
    if (function == "min") return std::min(first, second);
    if (function == "max") return std::max(first, second);
    if (function == "pow") return std::pow(first, second);
    if (function == "floor") return std::floor(first);
    if (function == "ceil") return std::ceil(first);
    if (function == "round") return std::round(first);
    if (function == "abs") return std::abs(first);
    return function == "sqrt" ? std::sqrt(first) : fail();
  }

  double variable(std::string_view name) {
    if (name == "WIDTH") return inputs_.canvas.width;
    if (name == "HEIGHT") return inputs_.canvas.height;
    for (std::size_t index = 0; index < inputs_.parameters.size(); ++index) {
      const Parameter& parameter = inputs_.parameters[index];
      if (parameter.name == name) return inputs_.values.empty() ? parameter.value[0] : inputs_.values[index][0];
    }
    return fail();
  }

  const char* next_;
  const FormulaInputs& inputs_;
  bool failed_ = false;
};

int side_of(const std::string& formula, int otherwise, const FormulaInputs& inputs) {
  if (formula.empty()) return otherwise;
  const double side = evaluate_formula(formula, inputs).value_or(1);
  return side >= 1 ? static_cast<int>(std::min<double>(side, limits::kImageSide)) : 1;
}

}  // namespace

std::optional<double> evaluate_formula(const std::string& formula, const FormulaInputs& inputs) {
  return formula.size() <= kLongestFormula ? FormulaReader(formula, inputs).read() : std::nullopt;
}

void check_formulas(const Buffer& buffer, std::span<const Parameter> parameters) {
  for (const std::string* formula : {&buffer.width, &buffer.height}) {
    if (formula->empty() || evaluate_formula(*formula, {.parameters = parameters})) continue;
    throw Error("",
                "the size \"" + formula->substr(0, 100) + "\" of the buffer '" + buffer.name + "' cannot be worked out",
                "use numbers, $WIDTH, $HEIGHT, $ and a parameter's name, + - * /, brackets, and floor, ceil, round, "
                "abs, sqrt, pow, min or max");
  }
}

Size size_of(const Buffer& buffer, const FormulaInputs& inputs) {
  const Size plain = buffer.size.value_or(inputs.canvas);
  return {side_of(buffer.width, plain.width, inputs), side_of(buffer.height, plain.height, inputs)};
}

}  // namespace fragplay
