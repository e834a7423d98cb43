#pragma once

#include <wayland-client.h>

#include <cstdint>
#include <memory>

#include "base/system/linux/shared_library.h"

namespace fragplay::window::wayland {

// The header's own inline functions would link the library, so requests are sent by their opcodes.
struct Library {
  static constexpr const char* kFile = "libwayland-client.so.0";

  FRAGPLAY_SYMBOL(kFile, wl_display_create_queue);
  FRAGPLAY_SYMBOL(kFile, wl_display_flush);
  FRAGPLAY_SYMBOL(kFile, wl_display_get_fd);
  FRAGPLAY_SYMBOL(kFile, wl_display_roundtrip_queue);
  FRAGPLAY_SYMBOL(kFile, wl_event_queue_destroy);
  FRAGPLAY_SYMBOL(kFile, wl_proxy_add_listener);
  FRAGPLAY_SYMBOL(kFile, wl_proxy_destroy);
  FRAGPLAY_SYMBOL(kFile, wl_proxy_get_version);
  FRAGPLAY_SYMBOL(kFile, wl_proxy_marshal_flags);
  FRAGPLAY_SYMBOL(kFile, wl_proxy_set_queue);
  FRAGPLAY_SYMBOL(kFile, wl_buffer_interface);
  FRAGPLAY_SYMBOL(kFile, wl_callback_interface);
  FRAGPLAY_SYMBOL(kFile, wl_registry_interface);
  FRAGPLAY_SYMBOL(kFile, wl_shm_interface);
  FRAGPLAY_SYMBOL(kFile, wl_shm_pool_interface);
};

[[nodiscard]] inline const Library& library() {
  static const Library kLibrary;
  return kLibrary;
}

struct ProxyDeleter {
  void operator()(void* object) const { library().wl_proxy_destroy(static_cast<wl_proxy*>(object)); }
};
template <class Object>
using Proxy = std::unique_ptr<Object, ProxyDeleter>;

// A request that makes an object. Among the arguments, null stands in its place.
template <class Made, class... Arguments>
Made* create(void* object, std::uint32_t opcode, const wl_interface* interface, Arguments... arguments) {
  auto* const proxy = static_cast<wl_proxy*>(object);
  const std::uint32_t version = library().wl_proxy_get_version(proxy);
  return reinterpret_cast<Made*>(library().wl_proxy_marshal_flags(proxy, opcode, interface, version, 0, arguments...));
}

template <class... Arguments>
void send(void* object, std::uint32_t opcode, Arguments... arguments) {
  create<void>(object, opcode, nullptr, arguments...);
}

template <class Listener>
void listen(void* object, const Listener& listener, void* data) {
  using Handler = void (*)();
  library().wl_proxy_add_listener(static_cast<wl_proxy*>(object),
                                  reinterpret_cast<Handler*>(const_cast<Listener*>(&listener)), data);
}

inline void set_queue(void* object, wl_event_queue* queue) {
  library().wl_proxy_set_queue(static_cast<wl_proxy*>(object), queue);
}

}  // namespace fragplay::window::wayland
