#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "playback/renderer.h"

// Pixels here are RGBA8 in a word, with red in the lowest byte.
namespace fragplay::window {

// A rendered frame, bottom row first. Its alpha means nothing.
struct Picture {
  Size size;
  std::vector<std::uint32_t> pixels;
};

// A copy of an rgba8 texture, reusing the memory of `picture`.
void read_picture(Renderer& renderer, const Texture& texture, Picture& picture);

// A rectangle of the overlay: premultiplied, top row first, and placed from the window's top left.
struct Patch {
  int x = 0;
  int y = 0;
  Size size;
  std::vector<std::uint32_t> pixels;
};

// What is drawn over the frame. Patches do not overlap, but may reach beyond a window that has just shrunk.
using Layer = std::vector<Patch>;

// The part of a patch that lies in a window of this size; it may be empty.
[[nodiscard]] inline Size visible_size(const Patch& patch, Size window) {
  return {std::clamp(window.width - patch.x, 0, patch.size.width),
          std::clamp(window.height - patch.y, 0, patch.size.height)};
}

// Each channel times `factor` / 255, rounded.
[[nodiscard]] inline std::uint32_t scale_pixel(std::uint32_t pixel, std::uint32_t factor) {
  constexpr std::uint32_t kAlternate = 0x00FF00FF;
  const std::uint32_t even = (pixel & kAlternate) * factor + 0x00800080;
  const std::uint32_t odd = (pixel >> 8 & kAlternate) * factor + 0x00800080;
  return ((even + (even >> 8 & kAlternate)) >> 8 & kAlternate) | ((odd + (odd >> 8 & kAlternate)) & ~kAlternate);
}

// `weight` is the share of `b`, out of 256.
[[nodiscard]] inline std::uint32_t mix_pixels(std::uint32_t a, std::uint32_t b, std::uint32_t weight) {
  constexpr std::uint32_t kAlternate = 0x00FF00FF;
  const std::uint32_t even = (a & kAlternate) * (256 - weight) + (b & kAlternate) * weight + 0x00800080;
  const std::uint32_t odd = (a >> 8 & kAlternate) * (256 - weight) + (b >> 8 & kAlternate) * weight + 0x00800080;
  return (even >> 8 & kAlternate) | (odd & ~kAlternate);
}

[[nodiscard]] inline std::uint32_t blend_over(std::uint32_t premultiplied, std::uint32_t below) {
  return premultiplied + scale_pixel(below, 255 - (premultiplied >> 24));
}

// Fills `screen` as window systems want it, top row first with blue in the lowest byte: the picture stretched
// bilinearly to `size` (black if it is empty), under the overlay.
void compose(const Picture& picture, const Layer& overlay, Size size, std::uint32_t* screen);

}  // namespace fragplay::window
