#include "window/native_presenter.h"

#include <utility>

namespace fragplay::window {

void NativePresenter::take(Renderer& renderer, const Texture* frame) {
  if (frame) {
    read_picture(renderer, *frame, reading_);
  } else {
    reading_ = {};
  }
  const std::lock_guard lock(mutex_);
  std::swap(reading_, waiting_);
  new_frame_ = true;
}

bool NativePresenter::has_new_frame() {
  const std::lock_guard lock(mutex_);
  return new_frame_;
}

bool NativePresenter::show(const std::shared_ptr<const Layer>& overlay, Size window) {
  if (const std::lock_guard lock(mutex_); std::exchange(new_frame_, false)) std::swap(waiting_, showing_);
  compose(showing_, *overlay, window, surface_->pixels(window));
  surface_->show();
  return true;
}

}  // namespace fragplay::window
