#pragma once

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <string>
#include <string_view>

namespace fragplay {

// A path as UTF-8 text, with "/" between its names. Text reaches <filesystem> only through this: on Windows, that joins
// names with "\", and may take a plain string for Latin-1. It is too large for the standalone player.
class Path {
 public:
  Path() = default;
  Path(const std::filesystem::path& path) : text_(text_of(path)) {
    // generic_string() would also join the two separators that start a network path.
    std::ranges::replace(text_, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  }
  template <std::convertible_to<std::string_view> Text>
  Path(const Text& text) : Path(library_path(text)) {}

  operator const std::string&() const { return text_; }
  [[nodiscard]] const std::string& string() const { return text_; }
  [[nodiscard]] std::filesystem::path for_library() const { return library_path(text_); }
  [[nodiscard]] bool empty() const { return text_.empty(); }

  [[nodiscard]] Path parent_path() const { return for_library().parent_path(); }
  [[nodiscard]] std::string filename() const { return text_of(for_library().filename()); }
  [[nodiscard]] std::string stem() const { return text_of(for_library().stem()); }
  [[nodiscard]] std::string extension() const { return text_of(for_library().extension()); }
  [[nodiscard]] Path with_extension(const char* extension) const { return for_library().replace_extension(extension); }

  [[nodiscard]] Path operator/(const Path& rest) const { return for_library() / rest.for_library(); }
  auto operator<=>(const Path&) const = default;

 private:
  static std::filesystem::path library_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }
  static std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
  }

  std::string text_;
};

}  // namespace fragplay
