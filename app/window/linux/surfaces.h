#pragma once

#include "window/window_system.h"

// The libraries of X11 and of Wayland are looked for only when used, so that either is enough to start.
namespace fragplay::window {

[[nodiscard]] std::unique_ptr<NativeSurface> create_x11_surface(GLFWwindow* window);
[[nodiscard]] std::unique_ptr<NativeSurface> create_wayland_surface(GLFWwindow* window);
void request_wayland_frame_callback(GLFWwindow* window, FramePacer& pacer);
// Those that have not been answered, before the connection ends.
void drop_wayland_frame_callbacks();

}  // namespace fragplay::window
