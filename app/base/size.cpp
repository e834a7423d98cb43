#include "base/size.h"

#include <charconv>

namespace fragplay {

std::optional<Size> parse_size(std::string_view text) {
  Size size;
  const char* const end = text.data() + text.size();
  const char* const cross = std::from_chars(text.data(), end, size.width).ptr;
  if (cross == end || (*cross != 'x' && *cross != 'X')) return std::nullopt;
  if (std::from_chars(cross + 1, end, size.height).ptr != end) return std::nullopt;
  if (size.width <= 0 || size.height <= 0) return std::nullopt;
  return size;
}

}  // namespace fragplay
