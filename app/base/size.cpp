#include "base/size.h"

#include "base/numbers.h"

namespace fragplay {

std::optional<Size> parse_size(std::string_view text) {
  const auto [width, height] = parse_pair(text, "xX").value_or(std::array{0, 0});
  if (width == 0 || height == 0) return std::nullopt;
  return Size{width, height};
}

}  // namespace fragplay
