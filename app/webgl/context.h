#pragma once

#include <emscripten/html5_webgl.h>

#include "playback/renderer.h"

// The current WebGL context.
namespace fragplay::webgl {

[[nodiscard]] inline bool context_is_lost() {
  return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
}

// Every call fails on a lost context, so ask this before blaming a failure on anything else.
inline void cancel_if_context_is_lost() {
  if (context_is_lost()) throw Cancelled();
}

}  // namespace fragplay::webgl
