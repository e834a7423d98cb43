#include "sources/dialects/isf_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "sources/parameters.h"
#include "sources/project_builder.h"
#include "sources/readers.h"
#include "sources/text_files.h"

namespace fragplay::sources {
namespace {

using Json = nlohmann::json;

// The first block comment, if only line comments come before it and it holds an object.
std::string_view header_text(std::string_view text) {
  for (text = trimmed(text); text.starts_with("//");)
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  if (!text.starts_with("/*")) return {};
  text = trimmed(text.substr(2, text.find("*/", 2) - 2));
  return text.starts_with('{') ? text : "";
}

// Hosts take a comma before a closing bracket, and a line break in a string.
std::string as_strict_json(std::string_view text) {
  std::string json;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (!in_string && (c == '}' || c == ']')) {
      if (const std::size_t last = json.find_last_not_of(" \t\r\n"); json[last] == ',') json[last] = ' ';
    }
    json += in_string && c >= 0 && c < ' ' ? ' ' : c;
    if (c == '\\' && at + 1 < text.size()) json += text[++at];
    in_string ^= c == '"';
  }
  return json;
}

Json parse_header(std::string_view text) {
  std::string json = as_strict_json(text);
  prepare_json(json);
  try {
    return Json::parse(json, nullptr, true, true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw Error("", fmt::format("its ISF header is not JSON: {}", what.substr(what.find("] ") + 2, 300)),
                "correct the comment at its top");
  }
}

// Keys are in capitals, mostly.
const Json& member(const Json& object, const std::string& key) {
  static const Json kNone;
  for (const std::string& spelling : {key, lower_case(key)}) {
    if (object.is_object() && object.contains(spelling)) return object[spelling];
  }
  return kNone;
}

std::string text_in(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

// From a number, a boolean, a string of one, or a list of those.
std::optional<Vec4> numbers_in(const Json& value, int components) {
  Vec4 numbers{};
  for (int i = 0; i < components; ++i) {
    const Json& item = value.is_array() && !value.empty() ? value[std::min<std::size_t>(i, value.size() - 1)] : value;
    const auto number = parse_components(item.is_boolean() ? item.dump() : text_in(item), 1);
    if (!number) return std::nullopt;
    numbers[i] = (*number)[0];
  }
  return numbers;
}

bool is_on(const Json& value) { return numbers_in(value, 1).value_or(Vec4{})[0] > 0; }

void read_choices(const Json& input, Parameter& parameter) {
  const Json& values = member(input, "VALUES");
  const Json& labels = member(input, "LABELS");
  for (std::size_t i = 0; values.is_array() && i < std::min(values.size(), limits::kChoices); ++i) {
    const std::string label = text_in(labels.is_array() && i < labels.size() ? labels[i] : values[i]);
    parameter.choices.push_back({label, numbers_in(values[i], 1).value_or(Vec4{})[0]});
  }
}

Parameter parameter_of(const Json& input, const std::string& type) {
  static const std::map<std::string, std::string_view> kTypes{{"float", "float"}, {"bool", "bool"}, {"event", "event"},
                                                              {"long", "int"},    {"int", "int"},   {"color", "color4"},
                                                              {"point2d", "vec2"}};
  Parameter parameter{.name = text_in(member(input, "NAME")), .label = text_in(member(input, "LABEL"))};
  if (!kTypes.contains(type) || !set_parameter_type(parameter, kTypes.at(type))) {
    throw Error("", fmt::format("its input '{}' is of the type '{}', which ISF does not have", parameter.name, type),
                "correct the comment at its top");
  }
  const auto read = [&](const char* key) { return numbers_in(member(input, key), parameter.components); };
  const auto least = read("MIN");
  const auto most = read("MAX");
  if (least && most) {
    parameter.minimum = *least;
    parameter.maximum = *most;
  }
  Vec4 otherwise = parameter.minimum;
  if (type == "float") {
    if (!least || !most) parameter.maximum = {1};
    otherwise = {(parameter.minimum[0] + parameter.maximum[0]) / 2};
  } else if (type == "bool" || type == "color") {
    otherwise = type == "bool" ? Vec4{1} : Vec4{0, 0, 0, 1};
  } else if (parameter.kind == Parameter::Kind::integer) {
    read_choices(input, parameter);
    if (!parameter.choices.empty()) otherwise = {parameter.choices.front().value};
  }
  parameter.value = type == "event" ? Vec4{} : read("DEFAULT").value_or(otherwise);
  return parameter;
}

void read_inputs(const Json& inputs, IsfHeader& header) {
  static const std::map<std::string, IsfImage::Kind> kImages{{"image", IsfImage::Kind::picture},
                                                             {"cube", IsfImage::Kind::cube},
                                                             {"audio", IsfImage::Kind::wave},
                                                             {"audiofft", IsfImage::Kind::spectrum}};
  for (const Json& input : inputs) {
    const std::string name = text_in(member(input, "NAME"));
    const std::string type = lower_case(text_in(member(input, "TYPE")));
    if (name.empty()) continue;
    if (kImages.contains(type)) {
      header.images.push_back({name, kImages.at(type)});
    } else {
      header.parameters.push_back(parameter_of(input, type));
    }
  }
}

// A map by name, or a list.
void read_imports(const Json& imports, IsfHeader& header) {
  for (const auto& [key, entry] : imports.items()) {
    IsfImage image{imports.is_object() ? key : text_in(member(entry, "NAME"))};
    if (text_in(member(entry, "TYPE")) == "cube") image.kind = IsfImage::Kind::cube;
    for (const Json& path : member(entry, "PATH")) image.paths.push_back(text_in(path));
    if (!image.name.empty()) header.images.push_back(std::move(image));
  }
}

void read_target(const Json& settings, Buffer& target) {
  if (const std::string width = text_in(member(settings, "WIDTH")); !width.empty()) target.width = width;
  if (const std::string height = text_in(member(settings, "HEIGHT")); !height.empty()) target.height = height;
  if (is_on(member(settings, "FLOAT"))) target.holds_bytes = false;
}

// Version 1 lists the buffers that are kept, or maps their names to their settings.
IsfPass pass_of(const Json& settings, const Json& kept) {
  IsfPass pass{{.name = text_in(member(settings, "TARGET")), .holds_bytes = true},
               is_on(member(settings, "PERSISTENT"))};
  for (const auto& [key, entry] : kept.items()) {
    if ((kept.is_object() ? key : text_in(entry)) != pass.target.name) continue;
    pass.is_persistent = true;
    read_target(entry, pass.target);
  }
  read_target(settings, pass.target);
  return pass;
}

}  // namespace

bool has_isf_header(std::string_view text) {
  const std::string_view header = header_text(text);
  return std::ranges::any_of(std::array{"\"ISFVSN\"", "\"INPUTS\"", "\"PASSES\"", "\"CATEGORIES\""},
                             [&](const char* key) { return header.contains(key); });
}

IsfHeader read_isf_header(std::string_view text) {
  const Json json = header_text(text).empty() ? Json() : parse_header(header_text(text));
  IsfHeader header{
      .credits = {.author = text_in(member(json, "CREDIT")), .description = text_in(member(json, "DESCRIPTION"))}};
  if (lower_case(header.credits.author).starts_with("by ")) header.credits.author.erase(0, 3);
  read_inputs(member(json, "INPUTS"), header);
  read_imports(member(json, "IMPORTED"), header);
  check_pass_count(member(json, "PASSES").size());
  for (const Json& pass : member(json, "PASSES"))
    header.passes.push_back(pass_of(pass, member(json, "PERSISTENT_BUFFERS")));
  if (header.passes.empty()) header.passes.emplace_back();
  return header;
}

}  // namespace fragplay::sources
