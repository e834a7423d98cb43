#pragma once

#include "media/spectrum.h"

// Each Signal of an audio input as a texture. But for the analyser's, that is one row of floats.
namespace fragplay::media {

[[nodiscard]] TextureData silent_texture(Signal signal);

[[nodiscard]] std::unique_ptr<Feed> open_signal(std::shared_ptr<const AudioClip> clip, Signal signal);

}  // namespace fragplay::media
