#include "window/picture.h"

namespace fragplay::window {

void read_picture(Renderer& renderer, const Texture& texture, Picture& picture) {
  picture.size = texture.spec().layout.size;
  picture.pixels.resize(picture.size.area());
  renderer.read(texture, {reinterpret_cast<std::uint8_t*>(picture.pixels.data()), 4 * picture.pixels.size()});
}

}  // namespace fragplay::window
