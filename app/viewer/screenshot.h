#pragma once

#include <string>

#include "demo/demo.h"
#include "window/picture.h"

namespace fragplay::viewer {

// Writes TITLE-N.png into the working folder, with the first N that is free, and returns its path. Throws Error.
[[nodiscard]] std::string save_screenshot(const window::Picture& picture, const Credits& credits);

}  // namespace fragplay::viewer
