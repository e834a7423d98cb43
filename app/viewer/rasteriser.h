#pragma once

#include "window/picture.h"

struct ImDrawData;

namespace fragplay::viewer {

// One byte of coverage a texel.
struct FontAtlas {
  Size size;
  const std::uint8_t* texels = nullptr;
};

// Draws Dear ImGui's triangles on the CPU, so that both presenters get the same overlay. A texture id points to
// `font`, or else to a window::Picture, which is drawn opaque.
[[nodiscard]] window::Layer rasterise(const ImDrawData& data, const FontAtlas& font);

}  // namespace fragplay::viewer
