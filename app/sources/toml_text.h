#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "demo/demo.h"
#include "sources/project_words.h"

// Values as fragplay.toml spells them.
namespace fragplay::sources {

[[nodiscard]] std::string toml_string(std::string_view text);
// One value stands alone.
[[nodiscard]] std::string toml_list(const std::vector<std::string>& values);
// A list with a line for each.
[[nodiscard]] std::string toml_lines(const std::vector<std::string>& values);
[[nodiscard]] std::string toml_numbers(const Vec4& value, int components);
[[nodiscard]] std::string toml_size(Size size);
[[nodiscard]] std::string toml_keyframes(const Parameter& parameter);

template <std::size_t kCount, class Enum>
[[nodiscard]] std::string toml_word(const Words<kCount>& words, Enum value) {
  return toml_string(words.at(static_cast<std::size_t>(value)));
}

// These give whole lines: one key, the start of a file, and a table unless all is as usual.
[[nodiscard]] std::string toml_line(std::string_view key, const std::string& value);
[[nodiscard]] std::string toml_credits(const Credits& credits);
[[nodiscard]] std::string toml_window(const WindowDefaults& window);

}  // namespace fragplay::sources
