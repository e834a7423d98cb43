#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>

struct GLFWwindow;

namespace fragplay::window {

// Holds a frame back until the last one has reached the screen. That is how Wayland sets the pace, and its only sign of
// a hidden window, for which a driver would wait without end. Elsewhere nothing is held back. For any thread.
class FramePacer {
 public:
  // Call it just before a frame is handed over.
  void expect_frame(GLFWwindow* window);
  // That frame has reached the screen, or never will.
  void release();

  // Whether the next frame is wanted, within `seconds`.
  [[nodiscard]] bool wait_for(double seconds);
  [[nodiscard]] bool window_is_hidden();

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  std::optional<double> waiting_since_;
};

}  // namespace fragplay::window
