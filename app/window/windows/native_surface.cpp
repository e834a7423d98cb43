#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

#include <vector>

#include "window/native_surface.h"

namespace fragplay::window {

void let_other_windows_cover(GLFWwindow* window) {
  HWND handle = glfwGetWin32Window(window);
  if (GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST) {
    SetWindowPos(handle, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
  }
}

struct NativeSurface::State {
  HWND window = nullptr;
  Size size;
  std::vector<std::uint32_t> pixels;
};

NativeSurface::NativeSurface(GLFWwindow* window) : state_(std::make_unique<State>()) {
  state_->window = glfwGetWin32Window(window);
}

NativeSurface::~NativeSurface() = default;

std::uint32_t* NativeSurface::pixels(Size size) {
  state_->size = size;
  state_->pixels.resize(size.area());
  return state_->pixels.data();
}

void NativeSurface::show() {
  const auto [width, height] = state_->size;
  BITMAPINFO format{};
  format.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                      .biWidth = width,
                      .biHeight = -height,  // top row first
                      .biPlanes = 1,
                      .biBitCount = 32,
                      .biCompression = BI_RGB};
  HDC context = GetDC(state_->window);
  SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, state_->pixels.data(), &format, DIB_RGB_COLORS);
  ReleaseDC(state_->window, context);
}

}  // namespace fragplay::window
