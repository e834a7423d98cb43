#include "window/linux/wayland_wake.h"

#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <poll.h>

#include <cerrno>
#include <mutex>

#include "window/linux/wayland_client.h"

namespace fragplay::window {
namespace {

std::mutex wake_mutex;
// The compositor's answer to it is the event. No earlier answer is needed, since this one comes after.
wayland::Proxy<wl_callback> latest_wake;

}  // namespace

void wake_wayland() {
  const std::lock_guard lock(wake_mutex);
  const wayland::Library& client = wayland::library();
  wl_display* const display = glfwGetWaylandDisplay();
  latest_wake.reset(wayland::create<wl_callback>(display, WL_DISPLAY_SYNC, client.wl_callback_interface, nullptr));
  pollfd room{.fd = client.wl_display_get_fd(display), .events = POLLOUT};
  while (client.wl_display_flush(display) < 0 && errno == EAGAIN) poll(&room, 1, -1);
}

void drop_wayland_wake() {
  const std::lock_guard lock(wake_mutex);
  latest_wake.reset();
}

}  // namespace fragplay::window
