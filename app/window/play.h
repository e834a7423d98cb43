#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "audio/device.h"
#include "backend/backend.h"
#include "demo/demo.h"
#include "demo/take.h"
#include "media/decoders.h"
#include "playback/transport.h"
#include "window/picture.h"

namespace fragplay::window {

struct Options {
  BackendOptions backend;
  media::Decoders decoders;
  audio::DeviceFactory open_audio_device;  // empty in a program that plays no sound
  VkPresentModeKHR present_mode = VK_PRESENT_MODE_FIFO_KHR;

  std::optional<Size> size;  // else the demo's own, else one that suits the screen
  bool full_screen = false;
  std::optional<int> monitor;  // counting from 0, which is the primary one
  bool muted = false;
  std::optional<double> scale;  // of the window's sides; else adaptive
  std::optional<double> max_fps;

  Transport::Options transport;
  std::optional<int> frames;  // close after this many

  // Writes a screenshot and returns its path, or throws Error. Empty in a program that takes none.
  std::function<std::string(const Picture& picture, const Credits& credits)> save_screenshot;
  bool screenshot_and_close = false;  // after `frames`, which must be set
};

// Plays a demo in a window until it ends or the user closes it. For the main thread of a program that ends when
// this returns. Throws Error.
void play(const std::shared_ptr<const Demo>& demo, const Options& options);

}  // namespace fragplay::window
