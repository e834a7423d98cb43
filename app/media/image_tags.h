#pragma once

#include <optional>

#include "base/bytes.h"
#include "base/size.h"

// What image files say besides their pixels. These take any bytes, and find nothing in a file of another format.
namespace fragplay::media {

[[nodiscard]] bool is_jpeg(ByteView file);
[[nodiscard]] bool is_png(ByteView file);
[[nodiscard]] bool is_gif(ByteView file);
[[nodiscard]] bool is_tiff(ByteView file);
[[nodiscard]] bool is_webp(ByteView file);

// How a JPEG, PNG, TIFF or WebP file is to be turned, as in Exif: from 1 (upright) to 8.
[[nodiscard]] unsigned orientation_of(ByteView file);

// The ICC profile of a JPEG, PNG, TIFF or WebP file. Empty if it has none.
[[nodiscard]] Bytes colour_profile_of(ByteView file);

// Whether a GIF, PNG or WebP file has more than one frame.
[[nodiscard]] bool is_animated(ByteView file);
// Whether a GIF, QOI or WebP file ends in the middle of something. Their decoders make up the rest.
[[nodiscard]] bool is_cut_short(ByteView file);

struct GifFrame {
  Size size;
  unsigned root_bits = 0;  // LZW's minimum code size
  Bytes packed;
};
[[nodiscard]] std::optional<GifFrame> first_frame_of_gif(ByteView file);

// A CMYK TIFF file, labelled as RGBA so that a decoder leaves its inks as they are. Empty for any other file.
[[nodiscard]] std::optional<Bytes> with_inks_as_rgba(ByteView file);

}  // namespace fragplay::media
