#pragma once

#include <span>

#include "media/audio.h"

namespace fragplay::media {

[[nodiscard]] bool is_heard(const Media& media);
// Whether it has such media or a Sound pass.
[[nodiscard]] bool has_own_sound(const Scene& scene);

// All that a scene's soundtrack and its music and microphone inputs play.
class Music {
 public:
  Music() = default;
  // Fails as decode_audio() does.
  Music(const Scene& scene, const Decoders& decoders);

  // Of the longest; 0 if there is none.
  [[nodiscard]] double seconds() const;
  // Mixes it into pairs of left and right, the first of which is pair `position` of the music. It starts at pair 0.
  void add_to(std::span<std::int16_t> samples, std::int64_t position) const;

 private:
  std::vector<std::shared_ptr<const AudioClip>> clips_;
};

}  // namespace fragplay::media
