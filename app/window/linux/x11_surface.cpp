#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <sys/shm.h>

#include <new>
#include <vector>

#include "base/system/linux/shared_library.h"
#include "window/linux/surfaces.h"

namespace fragplay::window {
namespace {

struct Xlib {
  static constexpr const char* kCore = "libX11.so.6";
  static constexpr const char* kExtensions = "libXext.so.6";  // which may be missing

  FRAGPLAY_SYMBOL(kCore, XCreateGC);
  FRAGPLAY_SYMBOL(kCore, XCreateImage);
  FRAGPLAY_SYMBOL(kCore, XFreeGC);
  FRAGPLAY_SYMBOL(kCore, XGetWindowAttributes);
  FRAGPLAY_SYMBOL(kCore, XPutImage);
  FRAGPLAY_SYMBOL(kCore, XSetErrorHandler);
  FRAGPLAY_SYMBOL(kCore, XSync);
  FRAGPLAY_SYMBOL(kExtensions, XShmAttach);
  FRAGPLAY_SYMBOL(kExtensions, XShmCreateImage);
  FRAGPLAY_SYMBOL(kExtensions, XShmDetach);
  FRAGPLAY_SYMBOL(kExtensions, XShmPutImage);
  FRAGPLAY_SYMBOL(kExtensions, XShmQueryExtension);
};

unsigned long fit_to_mask(std::uint32_t byte, unsigned long mask) { return (byte & 255) * mask / 255 & mask; }

class X11Surface : public NativeSurface {
 public:
  explicit X11Surface(GLFWwindow* window)
      : display_(glfwGetX11Display()),
        window_(glfwGetX11Window(window)),
        context_(x_.XCreateGC(display_, window_, 0, nullptr)),
        may_share_(x_.XShmQueryExtension && x_.XShmQueryExtension(display_)) {
    x_.XGetWindowAttributes(display_, window_, &attributes_);
  }

  ~X11Surface() override {
    release();
    x_.XFreeGC(display_, context_);
  }

  std::uint32_t* pixels(Size size) override {
    if (!image_ || Size{image_->width, image_->height} != size) create(size);
    return converted_.empty() ? reinterpret_cast<std::uint32_t*>(image_->data) : converted_.data();
  }

  // Returns once the server has taken the pixels.
  void show() override {
    if (!converted_.empty()) convert();
    if (segment_.shmaddr) {
      x_.XShmPutImage(display_, window_, context_, image_, 0, 0, 0, 0, image_->width, image_->height, False);
    } else {
      x_.XPutImage(display_, window_, context_, image_, 0, 0, 0, 0, image_->width, image_->height);
    }
    x_.XSync(display_, False);
  }

 private:
  [[nodiscard]] std::size_t image_bytes() const {
    return static_cast<std::size_t>(image_->bytes_per_line) * image_->height;
  }

  void release() {
    if (segment_.shmaddr) {
      x_.XShmDetach(display_, &segment_);
      shmdt(segment_.shmaddr);
    }
    if (image_) {
      image_->data = nullptr;
      XDestroyImage(image_);
    }
    image_ = nullptr;
    segment_ = {};
  }

  // A server on another machine, or outside our container, offers the extension too. It may refuse the segment's
  // number, or know another segment by it, so what counts is whether ours has gained a second user.
  bool attach() {
    x_.XSync(display_, False);
    const XErrorHandler before = x_.XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    segment_.readOnly = True;
    x_.XShmAttach(display_, &segment_);
    x_.XSync(display_, False);
    shmid_ds status{};
    const bool shared = shmctl(segment_.shmid, IPC_STAT, &status) == 0 && status.shm_nattch > 1;
    if (!shared) {
      x_.XShmDetach(display_, &segment_);
      x_.XSync(display_, False);
    }
    x_.XSetErrorHandler(before);
    return shared;
  }

  bool create_shared(Size size) {
    image_ = x_.XShmCreateImage(display_, attributes_.visual, attributes_.depth, ZPixmap, nullptr, &segment_,
                                size.width, size.height);
    segment_.shmid = image_ ? shmget(IPC_PRIVATE, image_bytes(), IPC_CREAT | 0600) : -1;
    if (segment_.shmid < 0) return false;
    void* memory = shmat(segment_.shmid, nullptr, 0);
    shmctl(segment_.shmid, IPC_RMID, nullptr);  // Linux keeps it until the last user leaves, however we end.
    if (memory == reinterpret_cast<void*>(-1)) return false;
    segment_.shmaddr = image_->data = static_cast<char*>(memory);
    if (attach()) return true;
    shmdt(memory);
    segment_.shmaddr = nullptr;
    return false;
  }

  void create(Size size) {
    release();
    may_share_ = may_share_ && create_shared(size);
    if (!may_share_) {
      release();
      image_ = x_.XCreateImage(display_, attributes_.visual, attributes_.depth, ZPixmap, 0, nullptr, size.width,
                               size.height, 32, 0);
      if (!image_) throw std::bad_alloc();
      unshared_.resize(image_bytes());
      image_->data = unshared_.data();
    }
    const bool usual = image_->bits_per_pixel == 32 && image_->red_mask == 0xFF0000 && image_->blue_mask == 0xFF &&
                       image_->byte_order == LSBFirst && image_->bytes_per_line == 4 * size.width;
    converted_.resize(usual ? 0 : size.area());
  }

  void convert() const {
    const std::uint32_t* pixel = converted_.data();
    for (int y = 0; y < image_->height; ++y) {
      for (int x = 0; x < image_->width; ++x, ++pixel) {
        XPutPixel(image_, x, y,
                  fit_to_mask(*pixel >> 16, image_->red_mask) | fit_to_mask(*pixel >> 8, image_->green_mask) |
                      fit_to_mask(*pixel, image_->blue_mask));
      }
    }
  }

  Xlib x_;
  Display* display_;
  ::Window window_;
  GC context_;
  bool may_share_;
  XWindowAttributes attributes_{};

  XImage* image_ = nullptr;
  XShmSegmentInfo segment_{};             // holds the image's memory if shmaddr is set
  std::vector<char> unshared_;            // or else this does
  std::vector<std::uint32_t> converted_;  // where compose() draws if the screen has another format, such as 16 bits
};

}  // namespace

std::unique_ptr<NativeSurface> create_x11_surface(GLFWwindow* window) { return std::make_unique<X11Surface>(window); }

}  // namespace fragplay::window
