#include "window/native_presenter.h"

#include <utility>

namespace fragplay::window {

void NativePresenter::renew_surface() {
  const std::lock_guard lock(surface_mutex_);
  surface_ = create_native_surface(window_.handle());
  has_given_way_ = false;
}

void NativePresenter::give_way() {
  const std::lock_guard lock(surface_mutex_);
  has_given_way_ = !surface_->shares_window();
}

void NativePresenter::take(Renderer& renderer, const Texture* frame) {
  if (frame) {
    read_picture(renderer, *frame, reading_);
  } else {
    reading_ = {};
  }
  std::unique_lock lock(mutex_);
  std::swap(reading_, waiting_);
  new_frame_ = true;
  const bool held = ++frames_unasked_ > 1;
  lock.unlock();
  if (held) show_for_held_thread();
}

void NativePresenter::show_for_held_thread() {
  const std::unique_lock lock(surface_mutex_, std::try_to_lock);  // If that fails, the thread is only slow.
  if (const auto size = lock ? surface_->size_for_any_thread() : std::nullopt) draw(*size);
}

bool NativePresenter::has_new_frame() {
  const std::lock_guard lock(mutex_);
  frames_unasked_ = 0;
  return new_frame_;
}

bool NativePresenter::show(const std::shared_ptr<const Layer>& overlay, Size window) {
  if (!window_.pacer().wait_for(0)) return false;
  const std::lock_guard lock(surface_mutex_);
  if (has_given_way_) return true;
  overlay_ = overlay;
  window_.pacer().expect_frame(window_.handle());
  draw(window);
  return true;
}

void NativePresenter::draw(Size window) {
  if (const std::lock_guard lock(mutex_); std::exchange(new_frame_, false)) std::swap(waiting_, showing_);
  compose(showing_, *overlay_, window, surface_->pixels(window));
  surface_->show();
}

}  // namespace fragplay::window
