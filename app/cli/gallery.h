#pragma once

#include "base/bytes.h"

namespace fragplay::cli {

// The bundle that the build has packed from shaders/gallery.
[[nodiscard]] ByteView gallery_bundle();

}  // namespace fragplay::cli
