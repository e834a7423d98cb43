#pragma once

#include <array>
#include <cstddef>

#include "demo/demo.h"

// How `media`, `pack` and `info` speak of media.
namespace fragplay::cli {

[[nodiscard]] inline const char* name_of(MediaKind kind) {
  return std::array{
      "image", "cubemap", "volume", "music", "microphone", "video", "webcam"}[static_cast<std::size_t>(kind)];
}

[[nodiscard]] inline const char* name_of(MediaState state) {
  return std::array{"unresolved", "file", "stand-in", "blank"}[static_cast<std::size_t>(state)];
}

[[nodiscard]] inline std::size_t file_bytes(const Media& media) {
  std::size_t bytes = 0;
  for (const Bytes& file : media.files) bytes += file.size();
  return bytes;
}

}  // namespace fragplay::cli
