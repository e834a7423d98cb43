#pragma once

#include <cstdint>
#include <memory>

#include "base/size.h"

struct GLFWwindow;

namespace fragplay::window {

// GLFW makes a full-screen window topmost on Windows, also each time that it is restored, so that Alt+Tab would show
// nothing. This undoes that.
void let_other_windows_cover(GLFWwindow* window);

// Shows pixels through the window system alone (MIT-SHM or GDI), with neither Vulkan nor GL. For the window's thread.
class NativeSurface {
 public:
  explicit NativeSurface(GLFWwindow* window);
  NativeSurface(const NativeSurface&) = delete;
  NativeSurface& operator=(const NativeSurface&) = delete;
  ~NativeSurface();

  // Memory for compose() to fill, valid until the next call.
  [[nodiscard]] std::uint32_t* pixels(Size size);
  // Returns once the window system has taken those pixels.
  void show();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragplay::window
