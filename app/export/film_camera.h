#pragma once

#include "demo/take.h"
#include "export/offscreen.h"

namespace fragplay {

// What goes into each frame of a film, beyond one sample at one moment.
struct Exposure {
  int supersample = 1;
  double draft = 1;      // see Draw::share
  int moments = 1;       // of motion blur, from the frame's time on
  double shutter = 0.5;  // the share of a frame's time over which they are spread
  // If there is a number, each frame starts from empty buffers, and is the last of so many at the same time.
  std::optional<int> accumulate;
  std::shared_ptr<const Take> take;  // may be null
};

// For Shot::create_camera.
[[nodiscard]] std::unique_ptr<Camera> create_film_camera(ShowPlayback& playback, const Shot& shot, Exposure exposure);

}  // namespace fragplay
