#pragma once

// In place of glfwPostEmptyEvent(), which in GLFW 3.4 leaks a Wayland object at each call, and so in each frame.
namespace fragplay::window {

// From any thread.
void wake_wayland();
// Before the connection ends.
void drop_wayland_wake();

}  // namespace fragplay::window
