#include "sources/toml_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sources/readers.h"

namespace fragplay::sources {

// A bundle's text may be any bytes, and TOML must be UTF-8.
std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : as_utf8(text)) {
    if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string toml_list(const std::vector<std::string>& values) {
  return values.size() == 1 ? values[0] : fmt::format("[{}]", fmt::join(values, ", "));
}

std::string toml_lines(const std::vector<std::string>& values) {
  return fmt::format("[\n  {},\n]", fmt::join(values, ",\n  "));
}

std::string toml_numbers(const Vec4& value, int components) {
  std::vector<std::string> numbers;
  for (int i = 0; i < std::min(components, 4); ++i) numbers.push_back(fmt::format("{}", value[i]));
  return toml_list(numbers);
}

std::string toml_size(Size size) { return fmt::format("\"{}x{}\"", size.width, size.height); }

std::string toml_keyframes(const Parameter& parameter) {
  std::vector<std::string> keys;
  keys.reserve(parameter.keys.size());
  for (const auto& [at, value, curve] : parameter.keys) {
    keys.push_back(fmt::format("{{ at = {}, value = {}{} }}", at, toml_numbers(value, parameter.components),
                               curve == Keyframe::Curve::linear ? "" : ", curve = " + toml_word(kCurveWords, curve)));
  }
  return toml_lines(keys);
}

std::string toml_line(std::string_view key, const std::string& value) { return fmt::format("{} = {}\n", key, value); }

std::string toml_credits(const Credits& credits) {
  std::string text = toml_line("format", std::to_string(kProjectFormat));
  for (const auto& [key, value] : {std::pair{"title", credits.title},
                                   {"author", credits.author},
                                   {"description", credits.description},
                                   {"url", credits.url}}) {
    if (!value.empty()) text += toml_line(key, toml_string(value));
  }
  return text;
}

std::string toml_window(const WindowDefaults& window) {
  if (window == WindowDefaults{}) return {};
  std::string text = "\n[window]\n";
  if (window.size) text += toml_line("size", toml_size(*window.size));
  if (window.full_screen) text += toml_line("full_screen", "true");
  if (window.length) text += toml_line("length", fmt::format("{}", *window.length));
  if (window.loop) text += toml_line("loop", "true");
  return text;
}

}  // namespace fragplay::sources
