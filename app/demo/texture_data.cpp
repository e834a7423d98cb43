#include "demo/texture_data.h"

#include <algorithm>
#include <bit>

namespace fragplay {

std::size_t texel_bytes(TexelFormat format) {
  switch (format) {
    case TexelFormat::r8: return 1;
    case TexelFormat::rgba8:
    case TexelFormat::r32ui: return 4;
    case TexelFormat::rgba16f: return 8;
    case TexelFormat::rgba32f: break;
  }
  return 16;
}

std::size_t TextureLayout::byte_count() const {
  return size.area() * static_cast<std::size_t>(depth) * texel_bytes(format);
}

int TextureLayout::level_count() const {
  const int longest = std::max({size.width, size.height, shape == TextureShape::volume ? depth : 1});
  return std::bit_width(static_cast<unsigned>(longest));
}

}  // namespace fragplay
