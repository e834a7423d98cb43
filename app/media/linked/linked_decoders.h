#pragma once

#include "media/decoders.h"

namespace fragplay::media {

// Stand-ins, reels, WAV, MP3 and Ogg Vorbis, without ffmpeg: a player starts no other program. fragplay itself does not
// use these decoders, since a damaged file can crash stb_vorbis. A player gets only what ffmpeg has decoded at packing.
extern const Decoders kLinkedDecoders;

}  // namespace fragplay::media
