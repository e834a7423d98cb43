#include "compiler/site/parameter_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/environment.h"

namespace fragplay::compiler {
namespace {

std::string float_literal(double number) {
  const std::string digits = fmt::format("{}", static_cast<float>(number));
  return digits.find_first_of(".e") == std::string::npos ? digits + "." : digits;
}

std::string literals(const Vec4& value, int count) {
  std::vector<std::string> numbers;
  for (const float number : std::span(value).first(count)) numbers.push_back(float_literal(number));
  return fmt::format("{}", fmt::join(numbers, ", "));
}

std::string vec4_literal(const Vec4& value) { return fmt::format("vec4({})", literals(value, 4)); }

// The first value, and each later keyframe's change as far as it has come.
std::string keyframes_expression(const Parameter& parameter) {
  std::string sum = vec4_literal(parameter.keys.front().value);
  for (std::size_t index = 1; index < parameter.keys.size(); ++index) {
    const Keyframe& last = parameter.keys[index - 1];
    const Keyframe& next = parameter.keys[index];
    const std::string from = float_literal(last.at), to = float_literal(next.at);
    const bool jumps = next.curve == Keyframe::Curve::step || parameter.kind == Parameter::Kind::boolean;
    const std::string share =
        jumps ? fmt::format("step({}, iTime)", to)
        : next.curve == Keyframe::Curve::smooth
            ? fmt::format("smoothstep({}, {}, iTime)", from, to)
            : fmt::format("clamp((iTime - {}) / {}, 0., 1.)", from, float_literal(next.at - last.at));
    sum += fmt::format(" + ({} - {}) * {}", vec4_literal(next.value), vec4_literal(last.value), share);
  }
  return parameter.kind == Parameter::Kind::integer ? fmt::format("floor({} + .5)", sum) : fmt::format("({})", sum);
}

}  // namespace

std::string constant_for(const Parameter& parameter) {
  const std::string type = parameter_type(parameter);
  const std::string value = literals(parameter.value, parameter.components);
  return fmt::format("const {} {} = {};\n", type, parameter.name,
                     type == "float" ? value : fmt::format("{}({})", type, value));
}

std::string expression_for(const Parameter& parameter, bool has_time) {
  if (!has_time || !parameter.is_animated()) return vec4_literal(parameter.value);
  if (!parameter.keys.empty()) return keyframes_expression(parameter);
  return fmt::format("mix({}, {}, abs(mod(iTime / {} + 1., 2.) - 1.))", vec4_literal(parameter.minimum),
                     vec4_literal(parameter.maximum), float_literal(parameter.sweep));
}

}  // namespace fragplay::compiler
