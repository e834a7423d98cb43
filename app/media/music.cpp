#include "media/music.h"

#include <algorithm>

namespace fragplay::media {

Music::Music(const Scene& scene, const Decoders& decoders) {
  for (const Media& media : scene.media) {
    auto clip = decode_audio(media, decoders);
    if (clip && !std::ranges::contains(clips_, clip)) clips_.push_back(std::move(clip));
  }
}

void Music::add_to(std::span<std::int16_t> samples, std::int64_t position) const {
  const auto before_start = static_cast<std::size_t>(std::clamp<std::int64_t>(-2 * position, 0, std::ssize(samples)));
  for (const auto& clip : clips_) {
    std::size_t at = 2 * (std::max<std::int64_t>(position, 0) % clip->frames());
    for (std::int16_t& sample : samples.subspan(before_start)) {
      sample = static_cast<std::int16_t>(std::clamp(sample + clip->samples[at], INT16_MIN, INT16_MAX));
      if (++at == clip->samples.size()) at = 0;
    }
  }
}

}  // namespace fragplay::media
