#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace fragplay {

// From the bottom left.
struct Pixel {
  int x = 0, y = 0;
  bool operator==(const Pixel&) const = default;
};

// A width and a height in pixels.
struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

// Reads "640x360". Both numbers must be positive.
[[nodiscard]] std::optional<Size> parse_size(std::string_view text);

}  // namespace fragplay
