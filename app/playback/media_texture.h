#pragma once

#include <memory>

#include "base/error.h"
#include "media/decoders.h"
#include "playback/renderer.h"

namespace fragplay {

// iResolution or iChannelResolution.
[[nodiscard]] Vec3 resolution_of(const TextureLayout& layout);

// Whether a channel of the scene is sampled with mipmaps.
[[nodiscard]] bool needs_mipmaps(const Scene& scene, const Channel& channel);

// What a channel that shows a media file reads. Audio and video follow the time.
class MediaTexture {
 public:
  // Decodes, which any thread may do.
  MediaTexture(const Media& media, const Channel& channel, Renderer& renderer, const media::Decoders& decoders);
  // On the renderer's thread, before all that follows. Only the first call does anything.
  void create_texture();

  // Whether this would be the same texture for `channel`, given the same media.
  [[nodiscard]] bool serves(const Channel& channel) const;
  void seek(double seconds, double music_ahead);

  [[nodiscard]] Binding binding(Sampler wanted) const;
  [[nodiscard]] ChannelUniforms uniforms() const;
  // Changes whenever the texels do.
  [[nodiscard]] unsigned version() const { return version_; }

 private:
  void upload(const TextureData& data);

  Renderer& renderer_;
  MediaKind kind_;
  bool flip_;
  Signal signal_;
  bool srgb_;
  bool mipmapped_;
  bool plays_;  // whether it has an iChannelTime
  std::unique_ptr<media::Feed> feed_;
  TextureData decoded_;  // without a feed, until it is uploaded
  std::unique_ptr<Texture> texture_;
  Bytes linear_;  // room for decoding sRGB
  double position_ = 0;
  unsigned version_ = 0;
};

}  // namespace fragplay
