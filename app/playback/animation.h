#pragma once

#include <vector>

#include "playback/loaded_pass.h"

namespace fragplay {

// What can make one frame of a demo differ from the next.
struct Animation {
  bool has_lulls = false;  // a medium or a keyframed parameter may stay the same for some frames, and then change
  bool reads_hover = false;
  // For each of Scene::passes, whether only a key or a slider can change what it draws.
  std::vector<bool> steady;
};

// `passes` are in frame order.
[[nodiscard]] Animation animation_of(const Scene& scene, const std::vector<LoadedPass>& passes);

}  // namespace fragplay
