#pragma once

#include <optional>

#include "media/decoders.h"

// Pictures of every format. A standalone player has none of this.
namespace fragplay::media {

// Upright, top row first, as rgba8, or as rgba32f from more than 8 bits. Throws an Error that names no file.
[[nodiscard]] TextureData decode_picture(ByteView file, Colours colours);

// What a picture counts for in the limits, without decoding it all. Empty if that cannot be told.
[[nodiscard]] std::optional<TextureLayout> picture_layout(ByteView file);

// Whether it is in none of the formats that are decoded inside the process.
[[nodiscard]] bool picture_needs_ffmpeg(ByteView file);

// Whether decode_image() gives the same as decode_picture(), so that a standalone player can take the file as it is.
[[nodiscard]] bool is_plain_picture(ByteView file, Colours colours);

}  // namespace fragplay::media
