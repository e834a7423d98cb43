#pragma once

#include <mutex>
#include <optional>

#include "window/native_surface.h"
#include "window/presenter.h"

namespace fragplay::window {

// The presenter for the interpreter. show() is for the window's thread, and never waits for a frame being drawn.
class NativePresenter : public Presenter {
 public:
  explicit NativePresenter(GLFWwindow* window) : surface_(std::in_place, window) {}

  void move_to(GLFWwindow* window) { surface_.emplace(window); }

  void take(Renderer& renderer, const Texture* frame) override;
  bool show(const std::shared_ptr<const Layer>& overlay, Size window) override;

  // Whether a frame has been taken since the last show().
  [[nodiscard]] bool has_new_frame();

 private:
  std::optional<NativeSurface> surface_;  // never empty
  Picture reading_;                       // the renderer's thread's
  Picture showing_;                       // the window's thread's
  std::mutex mutex_;
  Picture waiting_;
  bool new_frame_ = false;
};

}  // namespace fragplay::window
