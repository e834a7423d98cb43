#pragma once

#include "demo/demo.h"
#include "media/decoders.h"

namespace fragplay::media {

// Music, microphone, video and webcam change with time: see feed.h.
[[nodiscard]] constexpr bool is_audio(MediaKind kind) {
  return kind == MediaKind::music || kind == MediaKind::microphone;
}
[[nodiscard]] constexpr bool is_video(MediaKind kind) { return kind == MediaKind::video || kind == MediaKind::webcam; }

// The texels of an image, cubemap or volume, whether file, stand-in or blank (as an unresolved one is too). For audio
// and video, their blank. `flip` is Channel::flip, with the site's rules for each kind. Throws Error.
//
// The format is r8 or rgba8, or rgba32f for a file of more than 8 bits.
[[nodiscard]] TextureData decode_texture(const Media& media, bool flip, const Decoders& decoders);

// Stock files are read as the site reads them.
[[nodiscard]] Colours colours_of(const Media& media);

// The form that a missing file would have had, as far as that is known.
[[nodiscard]] TextureLayout substitute_layout(const Media& media);

// To rgba32f in linear light. Alpha stays as it is.
void decode_srgb(const TextureData& texture, Bytes& linear);

// Turns each face over; on a cube, +Y and -Y also trade places, so that the whole is mirrored in y.
void flip_rows(TextureData& texture);

}  // namespace fragplay::media
