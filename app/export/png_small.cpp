// PNG for the standalone player, where size matters more than speed.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image_write.h>

#include <new>

#include "export/image_sinks.h"

namespace fragplay {

Bytes encode_png(const Frame& frame) {
  const auto [width, height] = frame.layout.size;
  Bytes rgb;
  rgb.reserve(3 * frame.layout.size.area());
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* const row = frame.row_from_top(y);
    for (int x = 0; x < width; ++x) rgb.insert(rgb.end(), row + 4 * x, row + 4 * x + 3);
  }
  Bytes png;
  const auto keep = [](void* target, void* data, int size) {
    static_cast<Bytes*>(target)->assign(static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  if (!stbi_write_png_to_func(keep, &png, width, height, 3, rgb.data(), 0)) throw std::bad_alloc();
  return png;
}

}  // namespace fragplay
