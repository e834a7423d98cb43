#pragma once

#include <memory>

#include "media/audio.h"
#include "media/feed.h"

// The 512 x 2 texture of an audio input, as a Web Audio analyser fills it: the spectrum in row 0, the wave in row 1.
namespace fragplay::media {

[[nodiscard]] TextureData silent_texture();

[[nodiscard]] std::unique_ptr<Feed> open_spectrum(std::shared_ptr<const AudioClip> clip);

}  // namespace fragplay::media
