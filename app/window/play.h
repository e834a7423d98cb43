#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "backend/backend.h"
#include "demo/demo.h"
#include "window/picture.h"

namespace fragplay::window {

struct Options {
  BackendOptions backend;
  VkPresentModeKHR present_mode = VK_PRESENT_MODE_FIFO_KHR;

  std::optional<Size> size;  // else the demo's own, else one that suits the screen
  bool full_screen = false;
  bool paused = false;
  bool muted = false;
  std::optional<double> scale;  // of the window's sides; else adaptive
  std::optional<double> max_fps;

  double time = 0;
  std::optional<int> frames;  // close after this many
  std::optional<double> fps;  // time goes in fixed steps instead of following the wall clock
  std::optional<Vec4> mouse;  // these two stand still
  std::optional<Vec4> date;

  // Writes a screenshot and returns its path, or throws Error. Empty in a program that takes none.
  std::function<std::string(const Picture& picture, const Credits& credits)> save_screenshot;
  bool screenshot_and_close = false;  // after `frames`, which must be set
};

// Plays a demo in a window until it ends or the user closes it. For the main thread of a program that ends when
// this returns. Throws Error.
void play(const std::shared_ptr<const Demo>& demo, const Options& options);

}  // namespace fragplay::window
