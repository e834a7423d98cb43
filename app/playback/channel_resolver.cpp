#include "playback/channel_resolver.h"

namespace fragplay {

ChannelResolver::Channels ChannelResolver::resolve(const Channels& wanted, const spirv::Facts& facts) {
  Channels channels{};
  for (int number = 0; number < kMaxChannels; ++number) {
    const std::optional<TextureShape> shape = facts.channels[number];
    if (!shape) continue;
    Binding& binding = channels[number] = wanted[number];
    if (!binding.texture || binding.texture->spec().layout.shape != shape) {
      std::unique_ptr<Texture>& unbound = unbound_[static_cast<int>(*shape)];
      const int depth = shape == TextureShape::cube ? 6 : 1;
      if (!unbound) unbound = renderer_.create_texture({{*shape, TexelFormat::r8, {1, 1}, depth}});
      binding = {unbound.get()};
    }
    Filter& filter = binding.sampler.filter;
    // Buffers are linear unless their author says otherwise, and a GPU that cannot filter them can still fetch.
    if (!facts.samples) filter = Filter::nearest;
    if (filter == Filter::mipmap && !binding.texture->spec().mipmapped) filter = Filter::linear;
  }
  return channels;
}

}  // namespace fragplay
