#pragma once

#include <memory>

#include "playback/show_playback.h"

namespace fragplay {

inline constexpr int kMostSupersample = 16;

// How many samples a pixel gets. Only one of the first two may differ from 1.
struct Sampling {
  int supersample = 1;  // it is the mean of a square of this side
  double draft = 1;     // see Draw::share
  // For more than one sample: writes a row of `width` pixels, each the mean of its square.
  std::function<void(Rows samples, int width, std::uint8_t* pixels)> average;
};

// Draws the Image pass of frames, and brings them to the host in a number of slots.
class Capture {
 public:
  Capture() = default;
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  virtual ~Capture() = default;

  // The frame that the playback has advanced to. With no slot it is drawn but not kept. `on_tile` is told how much of
  // the frame is done, from 0 to 1, where that takes several steps.
  virtual void draw(std::optional<int> slot, const std::function<void(double)>& on_tile) = 0;
  // On any thread, after draw(). The rows last until the slot is next drawn, or a frame is drawn without one.
  [[nodiscard]] virtual Rows wait(int slot) = 0;
};

// `frame` has the playback's size and canvas format.
[[nodiscard]] std::unique_ptr<Capture> create_capture(ShowPlayback& playback, Renderer& renderer,
                                                      const TextureLayout& frame, const Sampling& sampling, int slots);

}  // namespace fragplay
