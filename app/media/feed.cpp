#include "media/feed.h"

#include <algorithm>

#include "media/reel.h"
#include "media/signals.h"
#include "media/stand_in.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

class StandInVideo final : public Feed {
 public:
  StandInVideo(const Media& media, bool flip) : flip_(flip) {
    texture_ = decode_texture({.kind = media.kind}, false, {});
  }

  bool seek(double seconds) override {
    position_ = std::clamp(seconds, 0.0, 1e9);
    const auto frame = static_cast<std::int64_t>(position_ * kRate + 1e-4) % kLoopFrames;
    if (frame == shown_) return false;
    shown_ = frame;
    paint_stand_in_frame(texture_, static_cast<double>(frame) / kRate);
    if (flip_) flip_rows(texture_);
    return true;
  }

 private:
  static constexpr int kRate = 30;
  static constexpr int kLoopFrames = 2 * kRate;

  bool flip_;
  std::int64_t shown_ = -1;
};

}  // namespace

std::unique_ptr<Feed> open_feed(const Media& media, const Channel& channel, const Decoders& decoders) {
  if (decoders.live && media.state == MediaState::blank && media.paths.empty())
    return decoders.live->open(media, channel);
  const bool flip = channel.flip;
  const bool stand_in = media.state == MediaState::stand_in;
  if (is_audio(media.kind)) {
    auto clip = stand_in ? std::make_shared<const AudioClip>(stand_in_music()) : decode_audio(media, decoders);
    return clip ? open_signal(std::move(clip), channel.signal) : nullptr;
  }
  if (!is_video(media.kind)) return nullptr;
  if (stand_in) return std::make_unique<StandInVideo>(media, flip);
  if (media.state != MediaState::file) return nullptr;
  const Bytes& file = media.files.front();
  const std::string& path = media.paths.front();
  if (is_reel(file)) return open_reel(file, path, flip);
  if (decoders.open_video) return decoders.open_video(file, path, flip);
  throw Error(path, "is a video that was not converted for this program", "pack it again with --exe");
}

}  // namespace fragplay::media
