#pragma once

#include "options/scene_options.h"

namespace fragplay::web {

struct Options {
  SceneOptions scene;
  std::optional<double> scale;
  std::size_t demo = 0;
  bool paused = false;
  bool muted = false;
  bool hides_controls = false;
};

// From the page's address, as in demo.html#time=5&paused. Other words there are the host's own. Throws UsageError.
[[nodiscard]] Options read_address_options();

}  // namespace fragplay::web
