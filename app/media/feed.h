#pragma once

#include <memory>

#include "base/error.h"
#include "demo/demo.h"
#include "demo/texture_data.h"

namespace fragplay::media {

struct Decoders;

// A texture that is a function of time: a signal of audio, or the frames of a video. Both loop.
// The same time always gives the same texels, whatever was asked before, and asking in order is fastest. Only a live
// feed shows the present instead.
class Feed {
 public:
  Feed() = default;
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;
  virtual ~Feed() = default;

  // Makes texture() show the moment `seconds` after the start. False if it has not changed. Throws Error.
  virtual bool seek(double seconds) = 0;
  // Its layout is settled when the feed opens, and never changes.
  [[nodiscard]] const TextureData& texture() const { return texture_; }
  // The playing position after the last seek(), for iChannelTime.
  [[nodiscard]] double position() const { return position_; }

 protected:
  TextureData texture_;
  double position_ = 0;
};

// Null for media that never change: images, cubemaps, volumes and blanks. decode_texture() serves those. The feed keeps
// no reference to `media`. Throws Error.
[[nodiscard]] std::unique_ptr<Feed> open_feed(const Media& media, const Channel& channel, const Decoders& decoders);

}  // namespace fragplay::media
