#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/size.h"
#include "window/events.h"
#include "window/frame_pacer.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace fragplay::window {

// The program's one GLFW window. GLFW allows all of this on the main thread only, except wake().
class Window {
 public:
  // The size is in pixels. Without it, the window takes one that suits the screen. Throws Error if there is no display,
  // or no such monitor.
  Window(const std::string& title, std::optional<Size> size, bool full_screen, std::optional<int> monitor);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  [[nodiscard]] GLFWwindow* handle() const { return handle_; }
  [[nodiscard]] FramePacer& pacer() { return pacer_; }
  // Opens a new window in the place of this one, which is only hidden: a driver that is stuck may still use it.
  // Throws Error.
  void replace();

  // Sleeps until something happens, wake() is called, or `seconds` have passed.
  [[nodiscard]] std::vector<Event> wait_for_events(double seconds);
  static void wake();

  // In device pixels, and never empty.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool minimised() const { return minimised_; }
  // How many device pixels the desktop gives to a point.
  [[nodiscard]] float content_scale() const;
  [[nodiscard]] int refresh_rate() const { return refresh_rate_; }

  [[nodiscard]] bool closing() const;
  void close();
  void hide();
  [[nodiscard]] bool full_screen() const;
  void set_full_screen(bool wanted);
  void set_title(const std::string& title);
  void set_pointer_visible(bool visible);
  [[nodiscard]] std::string clipboard() const;

 private:
  // Makes a new window, still hidden, the one that this stands for.
  void create(Size units);
  void centre_on(GLFWmonitor* monitor);
  // Where it would go full screen; null if there is no monitor at all.
  [[nodiscard]] GLFWmonitor* current_monitor() const;
  void show();
  void listen();
  void note_windowed_place();
  void keep_asked_size();
  // A minimised window may report no size at all, and then keeps the one that it had.
  void note_size(Size size);

  GLFWwindow* handle_ = nullptr;
  FramePacer pacer_;
  std::vector<Event> events_;
  std::string title_;
  Size size_;
  bool minimised_ = false;
  bool pointer_visible_ = true;
  int refresh_rate_ = 60;
  std::optional<Size> asked_size_;
  std::optional<int> asked_monitor_;
  // Where the window returns to from full screen, in GLFW's units.
  int windowed_x_ = 0, windowed_y_ = 0;
  Size windowed_size_;
};

}  // namespace fragplay::window
