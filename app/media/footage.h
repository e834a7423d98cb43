#pragma once

#include <optional>

#include "demo/demo.h"

namespace fragplay::media {

// What a filter takes over from the picture or film that goes into it.
struct Footage {
  Size size;  // as a player shows it: upright, and with square pixels
  struct Motion {
    double seconds = 0;
    double fps = 0;
  };
  std::optional<Motion> motion;  // of a film
};

// `kind` is that of an image or a video. Errors here name no file.
[[nodiscard]] Footage inspect_footage(ByteView file, MediaKind kind);

// A WAV file that starts with the film's first frame, and is as long as its pictures. Empty for a silent film.
[[nodiscard]] Bytes sound_of_film(ByteView file, double seconds);

}  // namespace fragplay::media
