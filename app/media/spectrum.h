#pragma once

#include <algorithm>
#include <cmath>
#include <memory>

#include "media/audio.h"
#include "media/feed.h"

// The 512 x 2 texture of an audio input, as a Web Audio analyser fills it: the spectrum in row 0, the wave in row 1.
namespace fragplay::media {

[[nodiscard]] inline std::int64_t sample_at(double seconds) {
  return std::llround(std::clamp(seconds * kSampleRate, 0.0, 1e15));
}

[[nodiscard]] TextureData silent_texture();

[[nodiscard]] std::unique_ptr<Feed> open_spectrum(std::shared_ptr<const AudioClip> clip);

}  // namespace fragplay::media
