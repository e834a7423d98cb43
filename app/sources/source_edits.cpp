#include "sources/source_edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <ranges>

#include "compiler/lexer.h"
#include "sources/dialects/isf_header.h"
#include "sources/project_builder.h"
#include "sources/toml.h"
#include "sources/toml_text.h"

namespace fragplay::sources {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf", kSpaces = " \t";
constexpr std::size_t kNowhere = std::string::npos;

std::size_t mark_length(std::string_view text) { return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; }
std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of("\r\n", at), text.size());
}
std::size_t skip(std::string_view text, std::size_t at, std::string_view letters) {
  return std::min(text.find_first_not_of(letters, at), text.size());
}

// Lines count from 1.
std::size_t line_start(std::string_view text, std::size_t line) {
  std::size_t at = mark_length(text);
  for (; line > 1 && at < text.size(); --line) {
    at = line_end(text, at);
    at += text.substr(at).starts_with("\r\n") ? 2 : 1;
  }
  return std::min(at, text.size());
}

std::string newline_of(std::string_view text) { return text.contains("\r\n") ? "\r\n" : "\n"; }

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) || text[at] == '_');
  };
  std::size_t at = text.find(word, from);
  while (at != kNowhere && (is_letter(at - 1) || is_letter(at + word.size()))) at = text.find(word, at + 1);
  return at;
}

std::string glsl_value(const Parameter& parameter) {
  if (parameter.kind == Parameter::Kind::boolean) return parameter.value[0] != 0 ? "true" : "false";
  const bool is_whole = parameter.kind == Parameter::Kind::integer;
  std::vector<std::string> numbers;
  for (const float number : std::span(parameter.value).first(parameter.components)) {
    std::string& digits = numbers.emplace_back(is_whole ? fmt::format("{:.0f}", number) : fmt::format("{}", number));
    if (!is_whole && digits.find_first_of(".e") == kNowhere) digits += ".0";
  }
  if (numbers.size() == 1) return numbers.front();
  return fmt::format("{}vec{}({})", is_whole ? "i" : "", numbers.size(), fmt::join(numbers, ", "));
}

// The line on which a name is declared as a parameter, outside any comment. 0 if there is none.
std::size_t declaring_line(std::string_view text, std::string_view name) {
  compiler::Lexer lexer(text.substr(mark_length(text)));
  bool is_declaring = false, is_directive = false;
  for (compiler::Token token = lexer.next(); !token.is_end(); token = lexer.next()) {
    if (token == ";" || (is_directive && token.starts_line)) is_declaring = is_directive = false;
    is_directive |= token == "iUniform";
    is_declaring |= is_directive || token == "uniform";
    if (is_declaring && token == name) return token.line;
  }
  return 0;
}

// Up to what follows it in a declaration.
std::size_t value_length(std::string_view rest) {
  rest = rest.substr(0, std::min({line_end(rest, 0), rest.find("//"), rest.find("/*"), rest.find("*/"), rest.find(';'),
                                  find_word(rest, "in", 0), find_word(rest, "step", 0)}));
  const std::size_t comma = rest.find(',');
  if (comma != kNowhere) rest = rest.substr(0, rest.find('(') < comma ? rest.find(')') + 1 : comma);
  return trimmed(rest).size();
}

bool set_declared_value(std::string& text, const Parameter& parameter) {
  const std::size_t line = declaring_line(text, parameter.name);
  const std::size_t name = line == 0 ? kNowhere : find_word(text, parameter.name, line_start(text, line));
  if (name == kNowhere) return false;
  // A transition gives its value in a comment: `uniform float a; // = 1.0`
  const std::size_t after = name + parameter.name.size(), sign = skip(text, after, " \t;/*");
  if (text[sign] != '=') {
    text.insert(after, " = " + glsl_value(parameter));
    return true;
  }
  const std::size_t start = skip(text, sign + 1, kSpaces);
  text.replace(start, value_length(std::string_view(text).substr(start)), glsl_value(parameter));
  return true;
}

// Where the value of a key starts, in JSON between `from` and `to`.
std::size_t json_value_of(std::string_view text, std::string_view quoted_key, std::size_t from, std::size_t to) {
  const std::size_t key = text.find(quoted_key, from);
  return key >= to ? kNowhere : skip(text, key + quoted_key.size(), " \t\r\n:");
}

bool set_isf_value(std::string& text, const Parameter& parameter) {
  const std::string quoted = '"' + parameter.name + '"';
  const std::size_t header_end = text.find("*/");
  std::size_t name = 0;
  do {
    name = json_value_of(text, "\"NAME\"", name, header_end);
  } while (name != kNowhere && text.compare(name, quoted.size(), quoted) != 0);
  if (name == kNowhere) return false;

  const bool is_flag = parameter.kind == Parameter::Kind::boolean;
  const std::string value = is_flag ? glsl_value(parameter) : toml_numbers(parameter.value, parameter.components);
  const std::size_t start = json_value_of(text, "\"DEFAULT\"", text.rfind('{', name), text.find('}', name));
  if (start == kNowhere) {
    text.insert(name + quoted.size(), ", \"DEFAULT\": " + value);
  } else {
    const std::size_t end = text[start] == '[' ? text.find(']', start) + 1 : text.find_first_of(",} \t\r\n", start);
    text.replace(start, end - start, value);
  }
  return true;
}

// The parser's columns count characters, from 1.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = line_start(text, position.line);
  for (std::size_t column = 1; column < position.column && at < text.size(); ++column) {
    do {
      ++at;
    } while (at < text.size() && (text[at] & 0xc0) == 0x80);
  }
  return at;
}

// In the table of `list` whose key `known_by` has that value. A new key goes on the line after that one.
bool set_toml_key(std::string& text, std::string_view list, std::string_view known_by, const std::string& name,
                  const std::string& key, const std::string& value) try {
  const toml::table file = parse_toml(compiler::with_unix_newlines(decode_text(bytes_of(text), "")));
  const toml::array* const tables = file[list].as_array();
  if (!tables) return false;
  for (const toml::node& item : *tables) {
    const toml::node_view table(item);
    if (text_from_toml(table[known_by].value_or("")) != name) continue;
    const toml::node* const old = table[key].node();
    const toml::source_region& place = (old ? old : table[known_by].node())->source();
    const std::size_t start = offset_of(text, place.begin), end = offset_of(text, place.end);
    const std::size_t line = line_start(text, place.begin.line);
    const std::string_view lines = std::string_view(text).substr(line, end - line);
    if (as_utf8(lines) != lines) return false;
    if (old) {
      text.replace(start, end - start, value);
    } else {
      const std::string indent = text.substr(line, skip(text, line, kSpaces) - line);
      text.insert(line_end(text, end), fmt::format("{}{}{} = {}", newline_of(text), indent, key, value));
    }
    return true;
  }
  return false;
} catch (const toml::parse_error&) {
  return false;
}

}  // namespace

bool set_glsl_value(std::string& text, const Parameter& parameter) {
  const bool is_isf = has_isf_header(std::string_view(text).substr(mark_length(text)));
  return (is_isf && set_isf_value(text, parameter)) || set_declared_value(text, parameter);
}

bool set_glsl_channel(std::string& text, int channel, const std::string& target) {
  if (target.empty() || target.find_first_of("\"\r\n") != kNowhere || text.contains('\0')) return false;
  const std::string name = fmt::format("iChannel{}", channel);
  const std::string_view code = std::string_view(text).substr(mark_length(text));
  const std::vector<Directive> directives = directives_of(code);
  for (const Directive& directive : directives | std::views::reverse) {  // The last one counts.
    if (directive.name != name || trimmed(directive.rest).starts_with("::")) continue;
    const std::size_t start = text.find_first_of("\"'", line_start(text, directive.line));
    if (start == kNowhere) return false;
    text.replace(start, text.find(text[start], start + 1) + 1 - start, '"' + target + '"');
    return true;
  }
  // Before the code, but after the comments that head it and any #version.
  compiler::Lexer lexer(code);
  const compiler::Token first = lexer.next();
  const bool has_version = first == "#" && lexer.next() == "version";
  text.insert(line_start(text, first.line + (has_version ? 1 : 0)),
              fmt::format("#{} \"{}\"{}", name, target, newline_of(text)));
  return true;
}

bool set_toml_value(std::string& text, const Parameter& parameter) {
  return set_toml_key(text, "parameter", "name", parameter.name, "value",
                      toml_numbers(parameter.value, parameter.components));
}

bool set_toml_channel(std::string& text, const std::string& code, int channel, const std::string& input) {
  return set_toml_key(text, "pass", "code", code, fmt::format("channel{}", channel), input);
}

}  // namespace fragplay::sources
