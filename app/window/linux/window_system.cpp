#include <GLFW/glfw3.h>

#include <cstdlib>

#include "window/linux/surfaces.h"
#include "window/linux/wayland_wake.h"

namespace fragplay::window {
namespace {

bool on_wayland() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

}  // namespace

// GLFW would try Wayland even so, whose library then prints a complaint.
void prepare_window_system() {
  if (!std::getenv("WAYLAND_DISPLAY") && !std::getenv("WAYLAND_SOCKET")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
}

void end_window_system() {
  drop_wayland_wake();
  drop_wayland_frame_callbacks();
  glfwTerminate();
}

void post_empty_event() { on_wayland() ? wake_wayland() : glfwPostEmptyEvent(); }

void let_other_windows_cover(GLFWwindow* /*window*/) {}  // The desktop sees to that.

bool request_frame_callback(GLFWwindow* window, FramePacer& pacer) {
  if (on_wayland()) request_wayland_frame_callback(window, pacer);
  return on_wayland();
}

bool has_open_dialog() { return false; }

std::string ask_for_file(GLFWwindow* /*owner*/, const std::string& /*folder*/, ListedFiles /*listed*/) { return {}; }

std::unique_ptr<NativeSurface> create_native_surface(GLFWwindow* window) {
  return on_wayland() ? create_wayland_surface(window) : create_x11_surface(window);
}

}  // namespace fragplay::window
