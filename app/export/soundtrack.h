#pragma once

#include "export/offscreen.h"

namespace fragplay {

// Writes a 16-bit stereo WAV of the time that the shot's frames cover. Throws Error.
void write_soundtrack(const std::shared_ptr<const Demo>& demo, Backend& backend, const Shot& shot,
                      const std::string& path, const Progress& progress);

}  // namespace fragplay
