#pragma once

#include <mutex>

#include "window/presenter.h"
#include "window/window.h"
#include "window/window_system.h"

namespace fragplay::window {

// The presenter for the interpreter. show() is for the window's thread, and never waits for a frame being drawn.
//
// Windows holds that thread for as long as the window is dragged. Meanwhile take() shows each frame itself.
class NativePresenter : public Presenter {
 public:
  explicit NativePresenter(Window& window) : window_(window), surface_(create_native_surface(window.handle())) {}

  // After Window::replace().
  void renew_surface();
  // From any thread, before a swapchain is made for the window.
  void give_way();

  void take(Renderer& renderer, const Texture* frame) override;
  bool show(const std::shared_ptr<const Layer>& overlay, Size window) override;

  // Whether a frame has been taken since the last show().
  [[nodiscard]] bool has_new_frame();

 private:
  void show_for_held_thread();
  // Hold surface_mutex_.
  void draw(Size window);

  Window& window_;
  Picture reading_;  // the renderer's thread's

  std::mutex surface_mutex_;
  std::unique_ptr<NativeSurface> surface_;
  std::shared_ptr<const Layer> overlay_ = std::make_shared<Layer>();
  Picture showing_;
  bool has_given_way_ = false;

  std::mutex mutex_;
  Picture waiting_;
  bool new_frame_ = false;
  int frames_unasked_ = 0;  // taken since the window's thread last asked for one
};

}  // namespace fragplay::window
