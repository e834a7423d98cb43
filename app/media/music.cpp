#include "media/music.h"

#include <algorithm>

#include "media/texture.h"

namespace fragplay::media {

bool is_heard(const Media& media) { return is_audio(media.kind) && media.state == MediaState::file; }

bool has_own_sound(const Scene& scene) {
  return std::ranges::contains(scene.passes, PassKind::sound, &Pass::kind) ||
         std::ranges::any_of(scene.media, is_heard);
}

Music::Music(const Scene& scene, const Decoders& decoders) {
  for (const Media& media : scene.media) {
    auto clip = decode_audio(media, decoders);
    if (clip && !std::ranges::contains(clips_, clip)) clips_.push_back(std::move(clip));
  }
}

double Music::seconds() const {
  double longest = 0;
  for (const auto& clip : clips_) longest = std::max(longest, clip->seconds());
  return longest;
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
