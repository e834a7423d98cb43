#include "export/encoding.h"

#include <algorithm>

namespace fragplay {

Bytes in_sixteen_bits(const Frame& frame) {
  const auto [width, height] = frame.layout.size;
  const std::size_t count = 4 * static_cast<std::size_t>(width);
  Bytes deep(2 * count * height);
  for (int row = 0; row < height; ++row) {
    const auto* const values = reinterpret_cast<const float*>(frame.rows[row]);
    std::uint8_t* const out = &deep[2 * count * row];
    for (std::size_t index = 0; index < count; ++index) {
      const float value = values[index] > 0 ? std::min(values[index], 1.0F) : 0;  // NaN too
      const auto level = (static_cast<std::int32_t>(value * (2 * 65535)) + 1) / 2;
      out[2 * index] = static_cast<std::uint8_t>(level >> 8);
      out[2 * index + 1] = static_cast<std::uint8_t>(level);
    }
  }
  return deep;
}

}  // namespace fragplay
