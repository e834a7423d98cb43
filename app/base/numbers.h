#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

// The forms of number that options take.
namespace fragplay {

// Reads "3:7", with any one of `separators` between. Neither number may be negative.
[[nodiscard]] std::optional<std::array<int, 2>> parse_pair(std::string_view text, std::string_view separators);

// Reads "1,2.5,-3,4". All must be finite.
[[nodiscard]] std::optional<std::array<float, 4>> parse_four_numbers(const std::string& text);

}  // namespace fragplay
