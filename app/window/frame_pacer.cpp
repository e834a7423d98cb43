#include "window/frame_pacer.h"

#include <chrono>

#include "playback/clock.h"
#include "window/window_system.h"

namespace fragplay::window {

void FramePacer::expect_frame(GLFWwindow* window) {
  const std::lock_guard lock(mutex_);
  if (!waiting_since_ && request_frame_callback(window, *this)) waiting_since_ = steady_seconds();
}

void FramePacer::release() {
  const std::lock_guard lock(mutex_);
  waiting_since_.reset();
  released_.notify_all();
}

bool FramePacer::wait_for(double seconds) {
  std::unique_lock lock(mutex_);
  return released_.wait_for(lock, std::chrono::duration<double>(seconds), [this] { return !waiting_since_; });
}

bool FramePacer::window_is_hidden() {
  constexpr double kLongestRefresh = 0.5;
  const std::lock_guard lock(mutex_);
  return waiting_since_ && steady_seconds() - *waiting_since_ > kLongestRefresh;
}

}  // namespace fragplay::window
