#pragma once

#include <optional>

#include "demo/demo.h"
#include "options/command.h"
#include "playback/frame_input.h"
#include "playback/transport.h"

namespace fragplay {

inline constexpr int kMostFrames = 1'000'000'000;

// Each is empty unless the user gave it.
struct SceneOptions {
  std::optional<Size> size;
  std::optional<double> time;
  std::optional<int> frames;
  std::optional<double> fps;
  std::optional<Vec4> mouse;
  std::optional<Vec4> date;

  [[nodiscard]] FixedTimeline timeline() const;
  // The same for a window.
  [[nodiscard]] Transport::Options transport(bool paused) const;
  // --size, else the demo's own, else the usual one.
  [[nodiscard]] Size size_for(const Scene& scene) const;
};

void add_size_option(Command& command, std::optional<Size>& size, const std::string& help);

// --monitor, which counts from 1, though `monitor` counts from 0.
void add_monitor_option(Command& command, std::optional<int>& monitor);

// --size, --time, --frames, --fps, --mouse and --date.
void add_scene_options(Command& command, SceneOptions& options);

}  // namespace fragplay
