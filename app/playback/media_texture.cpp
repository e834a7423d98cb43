#include "playback/media_texture.h"

#include "media/signals.h"
#include "media/texture.h"

namespace fragplay {
namespace {

bool media_needs_mipmaps(MediaKind kind, const Channel& channel) {
  return channel.sampler.filter == Filter::mipmap && !media::is_audio(kind);
}

}  // namespace

Vec3 resolution_of(const TextureLayout& layout) {
  const int depth = layout.shape == TextureShape::volume ? layout.depth : 1;
  return {static_cast<float>(layout.size.width), static_cast<float>(layout.size.height), static_cast<float>(depth)};
}

bool needs_mipmaps(const Scene& scene, const Channel& channel) {
  if (channel.kind == InputKind::media) return media_needs_mipmaps(scene.media[channel.index].kind, channel);
  const bool is_target = channel.kind == InputKind::buffer || channel.kind == InputKind::cube_buffer;
  return is_target && channel.sampler.filter == Filter::mipmap;
}

MediaTexture::MediaTexture(const Media& media, const Channel& channel, Renderer& renderer,
                           const media::Decoders& decoders)
    : renderer_(renderer),
      kind_(media.kind),
      flip_(channel.flip),
      signal_(channel.signal),
      srgb_(channel.srgb),
      mipmapped_(media_needs_mipmaps(media.kind, channel)),
      plays_(media.kind == MediaKind::music || media.kind == MediaKind::video),
      feed_(decoders.open_feed ? decoders.open_feed(media, channel, decoders) : nullptr) {
  if (feed_) return;
  decoded_ = media::is_audio(kind_) ? media::silent_texture(signal_) : media::decode_texture(media, flip_, decoders);
}

bool MediaTexture::serves(const Channel& channel) const {
  return channel.flip == flip_ && channel.signal == signal_ && channel.srgb == srgb_ &&
         media_needs_mipmaps(kind_, channel) == mipmapped_;
}

void MediaTexture::create_texture() {
  if (texture_) return;
  const TextureData& data = feed_ ? feed_->texture() : decoded_;
  TextureLayout layout = data.layout;
  if (srgb_) layout.format = TexelFormat::rgba32f;
  texture_ = renderer_.create_texture({.layout = layout, .mipmapped = mipmapped_});
  upload(data);
  decoded_ = {};
}

void MediaTexture::upload(const TextureData& data) {
  if (srgb_) media::decode_srgb(data, linear_);
  renderer_.upload(*texture_, srgb_ ? linear_ : data.texels);
  if (!feed_) linear_ = Bytes();
  if (mipmapped_) renderer_.build_mipmaps(*texture_);
  ++version_;
}

void MediaTexture::seek(double seconds, double music_ahead) {
  if (media::is_audio(kind_)) seconds += music_ahead;
  if (feed_ && feed_->seek(seconds)) upload(feed_->texture());
  if (plays_) position_ = feed_ ? feed_->position() : seconds;
}

Binding MediaTexture::binding(Sampler wanted) const {
  return {texture_.get(),
          media::is_audio(kind_) && signal_ == Signal::analyser ? Sampler{Filter::linear, Wrap::clamp} : wanted};
}

ChannelUniforms MediaTexture::uniforms() const {
  const TextureLayout& layout = texture_->spec().layout;
  // The site gives no size for a cubemap that comes from files.
  if (layout.shape == TextureShape::cube) return {};
  return {resolution_of(layout), static_cast<float>(position_)};
}

}  // namespace fragplay
