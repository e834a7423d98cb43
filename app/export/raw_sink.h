#pragma once

#include <memory>

#include "export/frame_sink.h"

namespace fragplay {

// Writes each frame to standard output as bare texels, top row first, straight from where the renderer has them.
// Throws Error if that is a terminal.
[[nodiscard]] std::unique_ptr<FrameSink> open_raw_output();

}  // namespace fragplay
