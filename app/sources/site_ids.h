#pragma once

#include <array>
#include <string>
#include <string_view>

// The ids by which Shadertoy's files name what is not a medium: those of its API, and those of the site itself.
namespace fragplay::sources {

inline constexpr std::array<std::string_view, 4> kApiBufferIds{"257", "258", "259", "260"};
inline constexpr std::array<std::string_view, 4> kSiteBufferIds{"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"};
inline constexpr std::string_view kApiCubeId = "41", kSiteCubeId = "4dX3Rr";

// "Buffer A" for 0.
[[nodiscard]] inline std::string site_buffer_name(std::size_t number) {
  return std::string("Buffer ") + static_cast<char>('A' + number);
}

}  // namespace fragplay::sources
