#include "playback/renderer.h"

#include "playback/clock.h"

namespace fragplay {
namespace {

class CopyingReadback final : public Readback {
 public:
  CopyingReadback(Renderer& renderer, const Texture& texture)
      : renderer_(renderer), texture_(texture), texels_(texture.spec().layout.byte_count()) {}

  void start() override { renderer_.read(texture_, texels_); }
  Rows wait() override { return {texels_.data(), row_bytes(texture_.spec().layout)}; }

 private:
  Renderer& renderer_;
  const Texture& texture_;
  Bytes texels_;
};

}  // namespace

std::bitset<kMaxChannels> mipmapped_channels(const std::array<Binding, kMaxChannels>& channels) {
  std::bitset<kMaxChannels> mipmapped;
  for (std::size_t number = 0; number < channels.size(); ++number) {
    const auto& [texture, sampler] = channels[number];
    mipmapped[number] = texture && texture->spec().mipmapped && sampler.filter == Filter::mipmap;
  }
  return mipmapped;
}

std::size_t row_bytes(const TextureLayout& layout) { return layout.size.width * texel_bytes(layout.format); }

Texture::~Texture() = default;
Program::~Program() = default;
Readback::~Readback() = default;
Renderer::~Renderer() = default;

double Renderer::work_seconds() const { return steady_seconds(); }

std::unique_ptr<Readback> Renderer::create_readback(const Texture& texture) {
  return std::make_unique<CopyingReadback>(*this, texture);
}

}  // namespace fragplay
