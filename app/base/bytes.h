#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace fragplay {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

// The memory of a contiguous container.
template <class Container>
[[nodiscard]] ByteView bytes_of(const Container& items) {
  return {reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(*items.data())};
}

[[nodiscard]] inline std::string_view text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace fragplay
