#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <sys/shm.h>

#include <new>
#include <vector>

#include "window/native_surface.h"

namespace fragplay::window {
namespace {

// A server on another machine, or outside our container, offers the extension too. It may refuse the segment's number,
// or know another segment by it, so what counts is whether ours has gained a second user.
bool attach(Display* display, XShmSegmentInfo& segment) {
  XSync(display, False);
  const XErrorHandler before = XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  segment.readOnly = True;
  XShmAttach(display, &segment);
  XSync(display, False);
  shmid_ds status{};
  const bool shared = shmctl(segment.shmid, IPC_STAT, &status) == 0 && status.shm_nattch > 1;
  if (!shared) {
    XShmDetach(display, &segment);
    XSync(display, False);
  }
  XSetErrorHandler(before);
  return shared;
}

unsigned long fit_to_mask(std::uint32_t byte, unsigned long mask) { return (byte & 255) * mask / 255 & mask; }

}  // namespace

struct NativeSurface::State {
  Display* display = nullptr;
  ::Window window = 0;
  XWindowAttributes attributes{};
  GC context = nullptr;
  bool may_share = false;

  XImage* image = nullptr;
  XShmSegmentInfo segment{};             // holds the image's memory if shmaddr is set
  std::vector<char> unshared;            // or else this does
  std::vector<std::uint32_t> converted;  // where compose() draws if the screen has another format, such as 16 bits

  [[nodiscard]] std::size_t image_bytes() const {
    return static_cast<std::size_t>(image->bytes_per_line) * image->height;
  }

  void release() {
    if (segment.shmaddr) {
      XShmDetach(display, &segment);
      shmdt(segment.shmaddr);
    }
    if (image) {
      image->data = nullptr;
      XDestroyImage(image);
    }
    image = nullptr;
    segment = {};
  }

  bool create_shared(Size size) {
    image = XShmCreateImage(display, attributes.visual, attributes.depth, ZPixmap, nullptr, &segment, size.width,
                            size.height);
    segment.shmid = image ? shmget(IPC_PRIVATE, image_bytes(), IPC_CREAT | 0600) : -1;
    if (segment.shmid < 0) return false;
    void* memory = shmat(segment.shmid, nullptr, 0);
    shmctl(segment.shmid, IPC_RMID, nullptr);  // Linux keeps it until the last user leaves, however we end.
    if (memory == reinterpret_cast<void*>(-1)) return false;
    segment.shmaddr = image->data = static_cast<char*>(memory);
    if (attach(display, segment)) return true;
    shmdt(memory);
    segment.shmaddr = nullptr;
    return false;
  }

  void create(Size size) {
    release();
    may_share = may_share && create_shared(size);
    if (!may_share) {
      release();
      image = XCreateImage(display, attributes.visual, attributes.depth, ZPixmap, 0, nullptr, size.width, size.height,
                           32, 0);
      if (!image) throw std::bad_alloc();
      unshared.resize(image_bytes());
      image->data = unshared.data();
    }
    const bool usual = image->bits_per_pixel == 32 && image->red_mask == 0xFF0000 && image->blue_mask == 0xFF &&
                       image->byte_order == LSBFirst && image->bytes_per_line == 4 * size.width;
    converted.resize(usual ? 0 : size.area());
  }

  void convert() const {
    const std::uint32_t* pixel = converted.data();
    for (int y = 0; y < image->height; ++y) {
      for (int x = 0; x < image->width; ++x, ++pixel) {
        XPutPixel(image, x, y,
                  fit_to_mask(*pixel >> 16, image->red_mask) | fit_to_mask(*pixel >> 8, image->green_mask) |
                      fit_to_mask(*pixel, image->blue_mask));
      }
    }
  }
};

void let_other_windows_cover(GLFWwindow* /*window*/) {}  // The window manager sees to that.

NativeSurface::NativeSurface(GLFWwindow* window) : state_(std::make_unique<State>()) {
  State& x = *state_;
  x.display = glfwGetX11Display();
  x.window = glfwGetX11Window(window);
  XGetWindowAttributes(x.display, x.window, &x.attributes);
  x.context = XCreateGC(x.display, x.window, 0, nullptr);
  x.may_share = XShmQueryExtension(x.display);
}

NativeSurface::~NativeSurface() {
  state_->release();
  XFreeGC(state_->display, state_->context);
}

std::uint32_t* NativeSurface::pixels(Size size) {
  State& x = *state_;
  if (!x.image || Size{x.image->width, x.image->height} != size) x.create(size);
  return x.converted.empty() ? reinterpret_cast<std::uint32_t*>(x.image->data) : x.converted.data();
}

void NativeSurface::show() {
  const State& x = *state_;
  if (!x.converted.empty()) x.convert();
  if (x.segment.shmaddr) {
    XShmPutImage(x.display, x.window, x.context, x.image, 0, 0, 0, 0, x.image->width, x.image->height, False);
  } else {
    XPutImage(x.display, x.window, x.context, x.image, 0, 0, 0, 0, x.image->width, x.image->height);
  }
  XSync(x.display, False);
}

}  // namespace fragplay::window
