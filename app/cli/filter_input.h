#pragma once

#include "media/footage.h"
#include "sources/playlist.h"

namespace fragplay::cli {

// Makes `options` load a demo as a filter of the picture or film at `path`, with its sound, and returns what else the
// output takes over. A song is taken as --audio would take it, and gives nothing. Throws Error and UsageError.
[[nodiscard]] std::optional<media::Footage> attach_input(const std::string& path, sources::LoadOptions& options);

}  // namespace fragplay::cli
