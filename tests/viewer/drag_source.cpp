// usage: drag_source PATH
// A Wayland client that covers the screen in white. When it is clicked it starts dragging PATH, and gets out of the
// way.
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <unistd.h>
#include <wayland-client.h>

#include <algorithm>
#include <string>

#include "window/window.h"
#include "window/window_system.h"

namespace {

std::string uri_list;
wl_seat* seat = nullptr;
wl_data_device_manager* manager = nullptr;
std::uint32_t press_serial = 0;

constexpr auto kIgnore = [](auto...) {};

constexpr wl_registry_listener kRegistryListener{
    .global =
        [](void*, wl_registry* registry, std::uint32_t name, const char* offered, std::uint32_t) {
          const auto bind = [&]<class Object>(Object*& object, const wl_interface& wanted) {
            if (std::string(offered) == wanted.name)
              object = static_cast<Object*>(wl_registry_bind(registry, name, &wanted, 1));
          };
          bind(seat, wl_seat_interface);
          bind(manager, wl_data_device_manager_interface);
        },
    .global_remove = kIgnore};

constexpr wl_pointer_listener kPointerListener{.enter = kIgnore,
                                               .leave = kIgnore,
                                               .motion = kIgnore,
                                               .button = [](void*, wl_pointer*, std::uint32_t serial, std::uint32_t,
                                                            std::uint32_t, std::uint32_t) { press_serial = serial; },
                                               .axis = kIgnore};

constexpr wl_data_source_listener kSourceListener{.target = kIgnore,
                                                  .send =
                                                      [](void*, wl_data_source*, const char*, int pipe) {
                                                        if (write(pipe, uri_list.data(), uri_list.size()) < 0)
                                                          std::abort();
                                                        close(pipe);
                                                      },
                                                  .cancelled = kIgnore};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may as well abort
int main(int /*argc*/, char** argv) {
  uri_list = std::string("file://") + argv[1] + "\r\n";
  fragplay::window::Window window("drag source", {}, true, {});
  wl_registry_add_listener(wl_display_get_registry(glfwGetWaylandDisplay()), &kRegistryListener, nullptr);
  wl_display_roundtrip(glfwGetWaylandDisplay());
  wl_pointer_add_listener(wl_seat_get_pointer(seat), &kPointerListener, nullptr);

  const auto surface = fragplay::window::create_native_surface(window.handle());
  while (press_serial == 0) {
    std::fill_n(surface->pixels(window.size()), window.size().area(), 0xFFFFFFFF);
    surface->show();
    usleep(50'000);
    static_cast<void>(window.wait_for_events(0));
  }

  wl_data_source* const source = wl_data_device_manager_create_data_source(manager);
  wl_data_source_add_listener(source, &kSourceListener, nullptr);
  wl_data_source_offer(source, "text/uri-list");
  wl_data_device_start_drag(wl_data_device_manager_get_data_device(manager, seat), source,
                            glfwGetWaylandWindow(window.handle()), nullptr, press_serial);
  window.set_full_screen(false);
  window.hide();
  while (!window.closing()) static_cast<void>(window.wait_for_events(1));
}
