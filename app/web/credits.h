#pragma once

#include "browser.h"
#include "demo/demo.h"

namespace fragplay::web {

// Those of the demo, and of each scene if it is a show.
void append_credits(const val& parent, const Demo& demo);

}  // namespace fragplay::web
