#pragma once

#include "playback/renderer.h"
#include "spirv/facts.h"

namespace fragplay {

// For a renderer whose driver must be given a texture of the right shape for each channel.
class ChannelResolver {
 public:
  using Channels = std::array<Binding, kMaxChannels>;

  explicit ChannelResolver(Renderer& renderer) : renderer_(renderer) {}

  // The textures and filters that a module really gets. Only the channels that it does not declare are left null.
  [[nodiscard]] Channels resolve(const Channels& wanted, const spirv::Facts& facts);

 private:
  Renderer& renderer_;
  std::array<std::unique_ptr<Texture>, 3> unbound_;  // by shape
};

}  // namespace fragplay
