#include "compiler/constant.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace fragplay::compiler {
namespace {

using Arguments = std::array<double, 3>;

struct Formula {
  std::string_view name;
  std::size_t argument_count;
  double (*of)(const Arguments&);
};

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

double smooth_step(const Arguments& a) {
  const double t = std::clamp((a[2] - a[0]) / (a[1] - a[0]), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

// Those that can be undefined, and those whose results often go on into a whole number or a hash.
constexpr std::array kFormulas = std::to_array<Formula>({
    {"asin", 1, [](const Arguments& a) { return std::abs(a[0]) > 1 ? 0 : std::asin(a[0]); }},
    {"acos", 1, [](const Arguments& a) { return std::abs(a[0]) > 1 ? 0 : std::acos(a[0]); }},
    {"acosh", 1, [](const Arguments& a) { return a[0] < 1 ? 0 : std::acosh(a[0]); }},
    {"atanh", 1, [](const Arguments& a) { return std::abs(a[0]) >= 1 ? 0 : std::atanh(a[0]); }},
    {"atan", 2, [](const Arguments& a) { return a[0] == 0 && a[1] == 0 ? 0 : std::atan2(a[0], a[1]); }},
    {"sqrt", 1, [](const Arguments& a) { return a[0] < 0 ? 0 : std::sqrt(a[0]); }},
    {"inversesqrt", 1, [](const Arguments& a) { return a[0] <= 0 ? 0 : 1 / std::sqrt(a[0]); }},
    {"log", 1, [](const Arguments& a) { return a[0] <= 0 ? 0 : std::log(a[0]); }},
    {"log2", 1, [](const Arguments& a) { return a[0] <= 0 ? 0 : std::log2(a[0]); }},
    {"pow", 2, [](const Arguments& a) { return a[0] <= 0 ? 0 : std::pow(a[0], a[1]); }},
    {"clamp", 3, [](const Arguments& a) { return a[1] > a[2] ? 0 : std::clamp(a[0], a[1], a[2]); }},
    {"smoothstep", 3, [](const Arguments& a) { return a[0] >= a[1] ? 0 : smooth_step(a); }},
    {"radians", 1, [](const Arguments& a) { return a[0] * kRadiansPerDegree; }},
    {"sin", 1, [](const Arguments& a) { return std::sin(a[0]); }},
    {"cos", 1, [](const Arguments& a) { return std::cos(a[0]); }},
    {"tan", 1, [](const Arguments& a) { return std::tan(a[0]); }},
    {"atan", 1, [](const Arguments& a) { return std::atan(a[0]); }},
    {"exp", 1, [](const Arguments& a) { return std::exp(a[0]); }},
    {"exp2", 1, [](const Arguments& a) { return std::exp2(a[0]); }},
    {"abs", 1, [](const Arguments& a) { return std::abs(a[0]); }},
    {"floor", 1, [](const Arguments& a) { return std::floor(a[0]); }},
    {"ceil", 1, [](const Arguments& a) { return std::ceil(a[0]); }},
    {"fract", 1, [](const Arguments& a) { return a[0] - std::floor(a[0]); }},
    {"mod", 2, [](const Arguments& a) { return a[0] - a[1] * std::floor(a[0] / a[1]); }},
    {"min", 2, [](const Arguments& a) { return std::min(a[0], a[1]); }},
    {"max", 2, [](const Arguments& a) { return std::max(a[0], a[1]); }},
});

template <class Number>
bool can_hold(double value) {
  return value >= std::numeric_limits<Number>::lowest() && value <= std::numeric_limits<Number>::max();
}

// Makes each value one of its type.
std::optional<Constant> rounded(Constant constant) {
  for (double& value : constant.values) {
    const Scalar scalar = constant.type.scalar;
    const bool fits = scalar == Scalar::real      ? can_hold<float>(value)
                      : scalar == Scalar::integer ? can_hold<std::int32_t>(value)
                                                  : can_hold<std::uint32_t>(value);
    if (!fits) return std::nullopt;
    value = scalar == Scalar::real ? static_cast<float>(value) : static_cast<double>(static_cast<std::int64_t>(value));
  }
  return constant;
}

// Applies `of` to each component, with a scalar standing for all. Among floats, an integer becomes one.
template <class Function>
std::optional<Constant> componentwise(Scalar scalar, std::span<const Constant> operands, const Function& of) {
  Constant result{{scalar}};
  for (const Constant& operand : operands)
    result.type.components = std::max(result.type.components, operand.type.components);
  for (int component = 0; component < result.type.components; ++component) {
    Arguments arguments{};
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const int components = operands[i].type.components;
      if (components != 1 && components != result.type.components) return std::nullopt;
      const double value = operands[i].values[components == 1 ? 0 : component];
      arguments.at(i) = scalar == Scalar::real ? static_cast<float>(value) : value;
    }
    result.values[component] = of(arguments);
  }
  return rounded(result);
}

bool is_real(const Constant& constant) { return constant.type.scalar == Scalar::real; }

std::optional<Constant> normalised(const Constant& vector) {
  const double length =
      std::sqrt(std::inner_product(vector.values.begin(), vector.values.end(), vector.values.begin(), 0.0));
  return componentwise(Scalar::real, {&vector, 1}, [&](const Arguments& a) { return length == 0 ? 0 : a[0] / length; });
}

}  // namespace

std::optional<Constant> literal_value(std::string_view number) {
  const auto skip_suffix = [&](std::string_view letters) {
    const bool found = letters.contains(number.back());
    number.remove_suffix(found ? 1 : 0);
    return found;
  };
  const auto is_whole = [&](std::from_chars_result read) {
    return read.ec == std::errc() && read.ptr == number.data() + number.size();
  };
  const bool hexadecimal = number.starts_with("0x") || number.starts_with("0X");
  if (!hexadecimal && number.find_first_of(".eE") != std::string_view::npos) {
    skip_suffix("fF");
    float value = 0;
    if (!is_whole(std::from_chars(number.data(), number.data() + number.size(), value))) return std::nullopt;
    return Constant{{Scalar::real}, {value}};
  }
  const bool natural = skip_suffix("uU");
  const int base = hexadecimal ? 16 : number.starts_with('0') ? 8 : 10;
  std::uint32_t bits = 0;
  if (!is_whole(std::from_chars(number.data() + (hexadecimal ? 2 : 0), number.data() + number.size(), bits, base))) {
    return std::nullopt;
  }
  if (natural) return Constant{{Scalar::natural}, {static_cast<double>(bits)}};
  return Constant{{Scalar::integer}, {static_cast<double>(static_cast<std::int32_t>(bits))}};
}

std::optional<Constant> negated(const Constant& value) {
  return componentwise(value.type.scalar, {&value, 1}, [](const Arguments& a) { return -a[0]; });
}

std::optional<Constant> swizzled(const Constant& vector, std::string_view letters) {
  for (std::string_view set : {"xyzw", "rgba", "stpq"}) {
    set = set.substr(0, vector.type.components);
    if (!is_real(vector) || letters.size() > 4 || letters.find_first_not_of(set) != std::string_view::npos) continue;
    Constant result{{Scalar::real, static_cast<int>(letters.size())}};
    std::ranges::transform(letters, result.values.begin(),
                           [&](char letter) { return vector.values[set.find(letter)]; });
    return result;
  }
  return std::nullopt;
}

std::optional<Constant> arithmetic(char op, const Constant& left, const Constant& right) {
  const bool real = is_real(left) || is_real(right);
  if (!real && left.type != right.type) return std::nullopt;
  return componentwise(real ? Scalar::real : left.type.scalar, std::array{left, right}, [op](const Arguments& a) {
    return op == '+' ? a[0] + a[1] : op == '-' ? a[0] - a[1] : op == '*' ? a[0] * a[1] : a[0] / a[1];
  });
}

std::optional<Constant> construct(BasicType type, std::span<const Constant> arguments) {
  if (type.is_matrix || type.scalar == Scalar::truth || (type.components > 1 && type.scalar != Scalar::real)) {
    return std::nullopt;
  }
  Constant result{type};
  int filled = 0;
  for (const Constant& argument : arguments) {
    if (filled + argument.type.components > type.components) return std::nullopt;
    std::copy_n(argument.values.begin(), argument.type.components, result.values.begin() + filled);
    filled += argument.type.components;
  }
  if (filled != 1 && filled != type.components) return std::nullopt;
  std::fill_n(result.values.begin() + filled, type.components - filled, result.values[0]);
  return rounded(result);
}

std::optional<Constant> call(std::string_view function, std::span<const Constant> arguments) {
  // Some of these have forms for integers too.
  if (std::ranges::none_of(arguments, is_real)) return std::nullopt;
  if (function == "normalize" && arguments.size() == 1) return normalised(arguments.front());
  for (const Formula& formula : kFormulas) {
    if (formula.name == function && formula.argument_count == arguments.size()) {
      return componentwise(Scalar::real, arguments, formula.of);
    }
  }
  return std::nullopt;
}

bool can_call(std::string_view function) {
  return function == "normalize" || std::ranges::contains(kFormulas, function, &Formula::name);
}

}  // namespace fragplay::compiler
