#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <new>
#include <string_view>

#include "base/error.h"
#include "window/frame_pacer.h"
#include "window/linux/surfaces.h"
#include "window/linux/wayland_client.h"

namespace fragplay::window {
namespace {

using wayland::library;
using wayland::Proxy;

Proxy<wl_shm> bind_shared_memory(wl_display* display) {
  static constexpr wl_registry_listener kListener{
      .global =
          [](void* found, wl_registry* registry, std::uint32_t name, const char* interface, std::uint32_t) {
            if (std::string_view(interface) != "wl_shm") return;
            static_cast<Proxy<wl_shm>*>(found)->reset(wayland::create<wl_shm>(
                registry, WL_REGISTRY_BIND, library().wl_shm_interface, name, interface, 1, nullptr));
          },
      .global_remove = [](void*, wl_registry*, std::uint32_t) {}};
  // On a queue of its own, so that none of GLFW's events is handled meanwhile.
  const std::unique_ptr<wl_event_queue, void (*)(wl_event_queue*)> queue(library().wl_display_create_queue(display),
                                                                         library().wl_event_queue_destroy);
  const Proxy<wl_registry> registry(
      wayland::create<wl_registry>(display, WL_DISPLAY_GET_REGISTRY, library().wl_registry_interface, nullptr));
  wayland::set_queue(registry.get(), queue.get());
  Proxy<wl_shm> memory;
  wayland::listen(registry.get(), kListener, &memory);
  library().wl_display_roundtrip_queue(display, queue.get());
  if (!memory) throw Error("", "the Wayland compositor offers no shared memory", "try --backend vulkan");
  wayland::set_queue(memory.get(), nullptr);
  return memory;
}

// Pixels that the compositor reads from when they are attached until it releases them.
class SharedBuffer {
 public:
  SharedBuffer(wl_shm* memory, Size size) : size_(size) {
    static constexpr wl_buffer_listener kListener{
        .release = [](void* self, wl_buffer*) { static_cast<SharedBuffer*>(self)->busy_ = false; }};
    const int file = memfd_create("fragplay", MFD_CLOEXEC);
    const bool sized = file >= 0 && posix_fallocate(file, 0, bytes()) == 0;
    mapping_ = sized ? mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (mapping_ == MAP_FAILED) {
      close(file);
      throw std::bad_alloc();
    }
    const Proxy<wl_shm_pool> pool(wayland::create<wl_shm_pool>(
        memory, WL_SHM_CREATE_POOL, library().wl_shm_pool_interface, nullptr, file, bytes()));
    close(file);
    buffer_.reset(wayland::create<wl_buffer>(pool.get(), WL_SHM_POOL_CREATE_BUFFER, library().wl_buffer_interface,
                                             nullptr, 0, size.width, size.height, 4 * size.width,
                                             WL_SHM_FORMAT_XRGB8888));
    wayland::send(pool.get(), WL_SHM_POOL_DESTROY);
    wayland::listen(buffer_.get(), kListener, this);
  }
  SharedBuffer(const SharedBuffer&) = delete;
  SharedBuffer& operator=(const SharedBuffer&) = delete;
  ~SharedBuffer() {
    wayland::send(buffer_.get(), WL_BUFFER_DESTROY);
    munmap(mapping_, bytes());
  }

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool busy() const { return busy_; }
  [[nodiscard]] std::uint32_t* pixels() const { return static_cast<std::uint32_t*>(mapping_); }

  void attach_to(wl_surface* surface) {
    busy_ = true;
    wayland::send(surface, WL_SURFACE_ATTACH, buffer_.get(), 0, 0);
  }

 private:
  [[nodiscard]] std::int32_t bytes() const { return 4 * size_.width * size_.height; }

  Size size_;
  void* mapping_ = nullptr;
  Proxy<wl_buffer> buffer_;
  bool busy_ = false;
};

// GLFW has told the compositor how the framebuffer's size relates to the window's.
class WaylandSurface : public NativeSurface {
 public:
  explicit WaylandSurface(GLFWwindow* window)
      : surface_(glfwGetWaylandWindow(window)), memory_(bind_shared_memory(glfwGetWaylandDisplay())) {}

  std::uint32_t* pixels(Size size) override {
    buffers_.remove_if([&](const SharedBuffer& buffer) { return !buffer.busy() && buffer.size() != size; });
    const auto idle = std::ranges::find(buffers_, false, &SharedBuffer::busy);
    filling_ = idle != buffers_.end() ? &*idle : &buffers_.emplace_back(memory_.get(), size);
    return filling_->pixels();
  }

  void show() override {
    filling_->attach_to(surface_);
    wayland::send(surface_, WL_SURFACE_DAMAGE, 0, 0, INT32_MAX, INT32_MAX);
    wayland::send(surface_, WL_SURFACE_COMMIT);
    library().wl_display_flush(glfwGetWaylandDisplay());
  }

  // Once a driver has asked for explicit synchronisation, a buffer without it ends the connection.
  [[nodiscard]] bool shares_window() const override { return false; }

 private:
  wl_surface* surface_;
  Proxy<wl_shm> memory_;
  std::list<SharedBuffer> buffers_;
  SharedBuffer* filling_ = nullptr;
};

std::mutex awaited_mutex;
std::list<Proxy<wl_callback>> awaited_frames;

}  // namespace

std::unique_ptr<NativeSurface> create_wayland_surface(GLFWwindow* window) {
  return std::make_unique<WaylandSurface>(window);
}

void request_wayland_frame_callback(GLFWwindow* window, FramePacer& pacer) {
  static constexpr wl_callback_listener kListener{.done = [](void* waiting, wl_callback* callback, std::uint32_t) {
    static_cast<FramePacer*>(waiting)->release();
    const std::lock_guard lock(awaited_mutex);
    awaited_frames.erase(std::ranges::find(awaited_frames, callback, &Proxy<wl_callback>::get));
  }};
  const std::lock_guard lock(awaited_mutex);
  awaited_frames.emplace_back(wayland::create<wl_callback>(glfwGetWaylandWindow(window), WL_SURFACE_FRAME,
                                                           library().wl_callback_interface, nullptr));
  wayland::listen(awaited_frames.back().get(), kListener, &pacer);
}

void drop_wayland_frame_callbacks() {
  const std::lock_guard lock(awaited_mutex);
  awaited_frames.clear();
}

}  // namespace fragplay::window
