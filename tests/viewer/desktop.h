#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "base/size.h"
#include "support/process.h"

namespace fragplay::test {

using Rgb = std::array<int, 3>;

// An X server of our own with a window manager, and what a user would see and do in its one window.
class Desktop {
 public:
  static constexpr Size kScreen{800, 600};

  explicit Desktop(int depth = 24);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  // "DISPLAY=:N".
  [[nodiscard]] const std::string& variable() const { return variable_; }
  // Waits for a window to open and get the focus. All that follows is about that one.
  [[nodiscard]] bool find_window();
  // The same for the one that a program has opened as its nth, and shows alone.
  [[nodiscard]] bool find_window_number(int number);
  // The same for one that has no title, and covers the screen.
  [[nodiscard]] bool find_screen_filler();

  [[nodiscard]] Size size() const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool minimised() const;
  // On the screen, from the window's top left.
  [[nodiscard]] Rgb pixel(int x, int y) const;

  // Runs xdotool, with "@" standing for the window.
  void act(const Words& words) const;
  void key(const std::string& keys) const { act({"key", keys}); }
  void point_at(int x, int y) const;
  void click(int x, int y) const;
  // As a file manager does it.
  void drop(const std::string& path) const;

 private:
  struct Connection;

  Process server_;
  std::string variable_;
  std::unique_ptr<Process> manager_;
  std::unique_ptr<Connection> x_;
};

}  // namespace fragplay::test
