#pragma once

#include <string>

namespace fragplay::viewer {

// Takes shadertoy.com's tags out of a description, and keeps a link's address. A tag that is never closed is text, as
// in `a[i]`.
[[nodiscard]] std::string without_markup(std::string text);

}  // namespace fragplay::viewer
