#include "window/window_system.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <commdlg.h>
#include <objbase.h>
#include <timeapi.h>

#include <vector>

namespace fragplay::window {
namespace {

class GdiSurface : public NativeSurface {
 public:
  explicit GdiSurface(GLFWwindow* window) : window_(glfwGetWin32Window(window)) {}

  std::uint32_t* pixels(Size size) override {
    size_ = size;
    pixels_.resize(size.area());
    return pixels_.data();
  }

  void show() override {
    const auto [width, height] = size_;
    BITMAPINFO format{};
    format.bmiHeader = {.biSize = sizeof(BITMAPINFOHEADER),
                        .biWidth = width,
                        .biHeight = -height,  // top row first
                        .biPlanes = 1,
                        .biBitCount = 32,
                        .biCompression = BI_RGB};
    HDC context = GetDC(window_);
    SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, pixels_.data(), &format, DIB_RGB_COLORS);
    ReleaseDC(window_, context);
  }

  [[nodiscard]] std::optional<Size> size_for_any_thread() const override {
    RECT client{};
    if (!GetClientRect(window_, &client) || IsRectEmpty(&client)) return {};
    return Size{client.right, client.bottom};
  }

 private:
  HWND window_;
  Size size_;
  std::vector<std::uint32_t> pixels_;
};

}  // namespace

// Timed waits would else end only every 15.6 ms, which beats against the frames.
void prepare_window_system() { timeBeginPeriod(1); }

void end_window_system() { glfwTerminate(); }

void post_empty_event() { glfwPostEmptyEvent(); }

void let_other_windows_cover(GLFWwindow* window) {
  HWND handle = glfwGetWin32Window(window);
  if (GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST) {
    SetWindowPos(handle, HWND_NOTOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
  }
}

bool request_frame_callback(GLFWwindow* /*window*/, FramePacer& /*pacer*/) { return false; }

bool has_open_dialog() { return true; }

std::string ask_for_file(GLFWwindow* owner, const std::string& folder, ListedFiles listed) {
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);  // for the shell's extensions
  std::string path(32768, '\0');
  OPENFILENAMEA dialog{
      .lStructSize = sizeof dialog,
      .hwndOwner = glfwGetWin32Window(owner),
      .lpstrFilter = "Shaders, projects and bundles\0*.glsl;*.frag;*.fs;*.klproj;*.json;*.toml;*.fplay\0All files\0*\0",
      .nFilterIndex = listed == ListedFiles::shaders ? 1U : 2U,
      .lpstrFile = path.data(),
      .nMaxFile = static_cast<DWORD>(path.size()),
      .lpstrInitialDir = folder.empty() ? nullptr : folder.c_str(),
      .Flags = OFN_FILEMUSTEXIST | OFN_HIDEREADONLY | OFN_NOCHANGEDIR};
  return GetOpenFileNameA(&dialog) ? path.substr(0, path.find('\0')) : "";
}

std::unique_ptr<NativeSurface> create_native_surface(GLFWwindow* window) {
  return std::make_unique<GdiSurface>(window);
}

}  // namespace fragplay::window
