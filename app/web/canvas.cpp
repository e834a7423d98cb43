#include "canvas.h"

#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "stage/scale_governor.h"

namespace fragplay::web {

Canvas::Canvas(std::optional<Size> fixed_size) : fixed_size_(fixed_size) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#picture", &attributes);
  if (!context) {
    throw Error("", "this browser lacks WebGL 2, or has it switched off",
                "turn on its graphics acceleration, or try another");
  }
  emscripten_webgl_make_context_current(context);
}

bool Canvas::fit() {
  const Size frame{node_["clientWidth"].as<int>(), node_["clientHeight"].as<int>()};
  const Size wanted = fixed_size_.value_or(scaled(frame, val::global("devicePixelRatio").as<double>()));
  if (std::exchange(wanted_, wanted) == wanted) return false;
  node_.set("width", wanted.width);
  node_.set("height", wanted.height);
  emscripten_webgl_get_drawing_buffer_size(emscripten_webgl_get_current_context(), &size_.width, &size_.height);
  return true;
}

// The picture lies in the middle of the frame, as large as it fits.
Vec2 Canvas::point_of(const val& event) const {
  const auto width = node_["clientWidth"].as<double>(), height = node_["clientHeight"].as<double>();
  const double scale = std::max(size_.width / std::max(width, 1.0), size_.height / std::max(height, 1.0));
  const double x = (event["clientX"].as<double>() - width / 2) * scale + size_.width / 2.0;
  const double y = (event["clientY"].as<double>() - height / 2) * scale + size_.height / 2.0;
  return {static_cast<float>(std::floor(x)), static_cast<float>(size_.height - 1 - std::floor(y))};
}

}  // namespace fragplay::web
