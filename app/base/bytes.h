#pragma once

#include <cstdint>
#include <cstring>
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

// The whole words that the bytes hold, in the machine's order.
[[nodiscard]] inline std::vector<std::uint32_t> words_of(ByteView bytes) {
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(std::uint32_t));
  return words;
}

}  // namespace fragplay
