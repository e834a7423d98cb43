#include "sources/parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "base/error.h"
#include "compiler/lexer.h"
#include "sources/text_files.h"

namespace fragplay::sources {
namespace {

struct ParameterType {
  std::string_view name;
  Parameter::Kind kind;
  int components;
};

constexpr std::array kParameterTypes = std::to_array<ParameterType>({
    {"float", Parameter::Kind::real, 1},
    {"vec2", Parameter::Kind::real, 2},
    {"vec3", Parameter::Kind::real, 3},
    {"vec4", Parameter::Kind::real, 4},
    {"int", Parameter::Kind::integer, 1},
    {"ivec2", Parameter::Kind::integer, 2},
    {"ivec3", Parameter::Kind::integer, 3},
    {"ivec4", Parameter::Kind::integer, 4},
    {"color3", Parameter::Kind::colour, 3},
    {"color4", Parameter::Kind::colour, 4},
    {"bool", Parameter::Kind::boolean, 1},
    {"event", Parameter::Kind::event, 1},
});

}  // namespace

Parameter read_parameter(std::string_view text) {
  const auto refuse = [] {
    return Error("", "this #iUniform cannot be read",
                 "write it as: #iUniform float speed = 1.0 in { 0.0, 5.0 } step 0.1");
  };
  Parameter parameter;
  compiler::Lexer lexer(text);
  if (!set_parameter_type(parameter, lexer.next().text)) throw refuse();
  parameter.name = lexer.next().text;

  std::map<std::string_view, std::string> parts;
  std::string_view part;
  int depth = 0;
  for (compiler::Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    depth += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    if (token == "=" || token == "in" || token == "step" || (part == "in" && depth == 0 && token == ",")) {
      part = token.text;
    } else if (token != "{" && token != "}" && token != ";") {
      parts[part] += token.text;
    }
  }
  if (parts.contains("") || parts.contains("in") != parts.contains(",")) throw refuse();
  const auto read = [&](std::string_view key, const Vec4& otherwise) {
    const auto value = parts.contains(key) ? parse_components(parts[key], parameter.components) : otherwise;
    if (!value) throw refuse();
    return *value;
  };
  parameter.minimum = read("in", {});
  parameter.maximum = read(",", {});
  parameter.value = read("=", parameter.minimum);
  parameter.step = read("step", {})[0];
  return parameter;
}

bool set_parameter_type(Parameter& parameter, std::string_view type) {
  const auto* found = std::ranges::find(kParameterTypes, type, &ParameterType::name);
  if (found == kParameterTypes.end()) return false;
  parameter.kind = found->kind;
  parameter.components = found->components;
  return true;
}

std::string parameter_type_name(const Parameter& parameter) {
  std::string_view name;
  for (const ParameterType& type : kParameterTypes) {
    if (type.components == parameter.components && (name.empty() || type.kind == parameter.kind)) name = type.name;
  }
  return std::string(name);
}

std::optional<Vec4> parse_components(std::string_view text, int components) {
  text = trimmed(text);
  if (text.ends_with(')') && text.find('(') != text.npos) {
    text = text.substr(0, text.size() - 1).substr(text.find('(') + 1);
  }
  Vec4 value{};
  int count = 0;
  for (std::size_t at = 0; at <= text.size(); ++count) {
    const std::size_t end = std::min(text.find(',', at), text.size());
    std::string_view number = trimmed(text.substr(at, end - at));
    at = end + 1;
    if (number == "true" || number == "false") number = number == "true" ? "1" : "0";
    if (number.starts_with('+')) number.remove_prefix(1);
    if (number.ends_with('f') || number.ends_with('u')) number.remove_suffix(1);
    if (count == components) return std::nullopt;
    const auto [stop, error] = std::from_chars(number.begin(), number.end(), value[count]);
    if (error != std::errc() || stop != number.end() || !std::isfinite(value[count])) return std::nullopt;
  }
  if (count == 1) std::fill_n(value.begin(), components, value[0]);
  return count == 1 || count == components ? std::optional(value) : std::nullopt;
}

void add_parameter(Scene& scene, Parameter parameter) {
  compiler::Lexer lexer(parameter.name);
  if (const compiler::Token name = lexer.next(); !name.is_name() || name != parameter.name) {
    throw Error("", fmt::format("'{}' cannot be the name of a parameter", parameter.name),
                "use letters, digits and underscores");
  }
  if (std::ranges::contains(scene.parameters, parameter.name, &Parameter::name)) return;
  if (scene.parameters.size() == kMaxParameters) {
    throw Error("", fmt::format("is past the limit of {} parameters", kMaxParameters), "make some of them constants");
  }
  scene.parameters.push_back(std::move(parameter));
}

}  // namespace fragplay::sources
