#pragma once

#include <memory>

#include "playback/renderer.h"
#include "window/picture.h"

namespace fragplay::window {

// Puts frames in the window, stretched to fill it, under the overlay. Bytes reach the screen as the shader wrote them.
class Presenter {
 public:
  Presenter() = default;
  Presenter(const Presenter&) = delete;
  Presenter& operator=(const Presenter&) = delete;
  virtual ~Presenter() = default;

  // On the renderer's thread: makes an rgba8 texture the frame, or black if it is null.
  virtual void take(Renderer& renderer, const Texture* frame) = 0;
  // Shows the last frame taken. False if the window could not take it just now, so that it is worth another try.
  virtual bool show(const std::shared_ptr<const Layer>& overlay, Size window) = 0;
};

}  // namespace fragplay::window
