#include "playback/renderer.h"

namespace fragplay {

Texture::~Texture() = default;
Program::~Program() = default;
Renderer::~Renderer() = default;

}  // namespace fragplay
