#pragma once

#include <memory>
#include <string>

#include "window/play.h"

namespace fragplay::player {

// Draws the frames that `options` ask for without a window, as `fragplay render` does, and writes the last as a PNG.
// Throws Error.
void write_snapshot(const std::shared_ptr<const Demo>& demo, const window::Options& options, const std::string& path);

}  // namespace fragplay::player
