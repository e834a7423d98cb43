#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "demo/module_interface.h"

namespace fragplay {

// The keyboard texture: a column for each JavaScript key code, and the rows "down", "pressed" and "toggled".
inline constexpr int kKeyCodes = 256;
using KeyTexels = std::array<std::uint8_t, 3 * kKeyCodes>;

struct FrameTime {
  int frame = 0;  // frame 0 clears the buffers, which is all that a restart is
  double seconds = 0;
  double delta = 1.0 / 60;
  double rate = 60;
  bool paused = false;
};

// All that a frame depends on, besides the demo and the frames before it.
struct FrameInput {
  FrameTime time;
  Vec4 mouse{};
  Vec2 hover{};
  Vec4 date{};
  KeyTexels keys{};
  bool debug_draw = false;
  double music_ahead = 0;  // by how many seconds the music is ahead of the time, as it is in a scene of a show
};

// The repeatable input of a file: time goes in fixed steps, the mouse and the date stand still, and all keys are up.
struct FixedTimeline {
  double start = 0;
  double fps = 60;
  Vec4 mouse{};
  Vec4 date{2024, 0, 1, 0};

  [[nodiscard]] FrameInput input(int frame) const {
    return {.time = {.frame = frame, .seconds = start + frame / fps, .delta = 1 / fps, .rate = fps},
            .mouse = mouse,
            .hover = {mouse[0], mouse[1]},
            .date = date};
  }

  // The first frame whose time is at least `seconds`.
  [[nodiscard]] int first_frame_from(double seconds) const {
    return static_cast<int>(std::clamp<double>(std::ceil((seconds - start) * fps), 0, INT32_MAX));
  }
};

}  // namespace fragplay
