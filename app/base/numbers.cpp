#include "base/numbers.h"

#include <charconv>
#include <cmath>
#include <cstdlib>

namespace fragplay {

std::optional<std::array<int, 2>> parse_pair(std::string_view text, std::string_view separators) {
  int first = -1, second = -1;
  const char* const end = text.data() + text.size();
  const char* const middle = std::from_chars(text.data(), end, first).ptr;
  if (middle == end || !separators.contains(*middle)) return std::nullopt;
  if (std::from_chars(middle + 1, end, second).ptr != end || first < 0 || second < 0) return std::nullopt;
  return std::array{first, second};
}

std::optional<std::array<float, 4>> parse_four_numbers(const std::string& text) {
  std::array<float, 4> numbers{};
  const char* next = text.c_str();
  for (float& number : numbers) {
    char* end = nullptr;
    number = static_cast<float>(std::strtod(next, &end));
    const char separator = &number == &numbers.back() ? '\0' : ',';
    if (end == next || *end != separator || !std::isfinite(number)) return std::nullopt;
    next = end + 1;
  }
  return numbers;
}

}  // namespace fragplay
