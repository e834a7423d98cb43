#pragma once

#include "sources/playlist.h"

namespace fragplay::sources {

// Reads and compiles every part, on all cores, so that a broken scene is found before the show begins. An Error names
// the scene.
[[nodiscard]] Demo build_show(const ShowPlan& plan, const LoadOptions& options);

}  // namespace fragplay::sources
