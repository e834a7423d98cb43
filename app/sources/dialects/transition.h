#pragma once

#include "demo/show.h"

// What gl-transitions and ISF's transitions share.
namespace fragplay::sources {

inline constexpr const char* kStartImage = "startImage";
inline constexpr const char* kEndImage = "endImage";

[[nodiscard]] inline Parameter transition_progress() {
  return {.name = std::string(kProgressParameter), .maximum = {1}, .sweep = 2};
}

}  // namespace fragplay::sources
