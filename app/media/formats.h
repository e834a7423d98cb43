#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "base/limits.h"
#include "demo/texture_data.h"

// A decoder for each kind of file. They throw an Error that names no file.
namespace fragplay::media {

// The samples of a picture, four to a pixel, in the order of its file and the host's byte order.
struct Raster {
  Size size;
  bool deep = false;  // 16 bits a sample, else 8
  Bytes samples;
};

// What stb_image makes of a file, from the header alone. Empty if it cannot read that. As the limits count it, a
// picture of 16 bits is rgba8.
[[nodiscard]] std::optional<TextureLayout> image_layout(ByteView file);
// Any such file but a Radiance one, as RGBA.
[[nodiscard]] Raster decode_raster(ByteView file);
// Upright, top row first, as rgba8 or, if it is deep, as rgba32f. `orientation` is as in Exif.
[[nodiscard]] TextureData texture_of(Raster raster, unsigned orientation);
// An rgba8 texture as rgba32f. Any other stays as it is.
void widen_to_floats(TextureData& texture);

// What every player reads: a file of stb_image's, whatever its colour profile, or a volume of one slice.
[[nodiscard]] TextureData decode_image(ByteView file);

// The site's .bin format.
[[nodiscard]] TextureData decode_volume(ByteView file);
[[nodiscard]] bool is_volume(ByteView file);
// The file of an rgba32f texture.
[[nodiscard]] Bytes volume_file(const TextureData& texture);

// Left and right interleaved, at the file's own rate.
struct Pcm {
  std::vector<std::int16_t> samples;
  int rate = 0;
};

[[nodiscard]] bool is_wav(ByteView file);
// Nothing for another format, or for a WAV that is compressed or has more than two channels.
[[nodiscard]] std::optional<Pcm> decode_wav(ByteView file);

// In mono or stereo.
[[nodiscard]] bool is_vorbis(ByteView file);
// MPEG audio, after any ID3 tags. Empty for another format.
[[nodiscard]] ByteView mp3_frames(ByteView file);

[[nodiscard]] inline Error undecodable_image(const std::string& reason) {
  return {"", "cannot be decoded as an image (" + reason + ")", "save it again as PNG or JPEG"};
}

inline void check_picture_size(Size size) {
  if (size.width <= limits::kImageSide && size.height <= limits::kImageSide) return;
  throw Error("",
              "is " + std::to_string(size.width) + " x " + std::to_string(size.height) + ", and the limit is " +
                  std::to_string(limits::kImageSide) + " a side",
              "scale it down");
}

inline void check_decoded_size(std::size_t bytes) {
  if (bytes <= limits::kDecodedMediaBytes) return;
  throw Error("",
              "would take more than the limit of " + std::to_string(limits::kDecodedMediaBytes / limits::kMiB) +
                  " MiB for decoded media",
              "use smaller or shorter files");
}

// The `count` bytes at `offset` as a little-endian number. Bytes past the end are zero.
[[nodiscard]] inline std::uint32_t little_endian(ByteView file, std::size_t offset, std::size_t count) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < count && offset + i < file.size(); ++i) value |= std::uint32_t{file[offset + i]} << 8 * i;
  return value;
}

[[nodiscard]] inline std::uint32_t big_endian(ByteView file, std::size_t offset, std::size_t count) {
  return std::byteswap(little_endian(file, offset, count)) >> (32 - 8 * count);
}

inline void append_little_endian(Bytes& file, std::uint64_t value, int count) {
  for (int byte = 0; byte < count; ++byte) file.push_back(static_cast<std::uint8_t>(value >> 8 * byte));
}

[[nodiscard]] inline bool has_text(ByteView file, std::size_t offset, std::string_view text) {
  return offset <= file.size() && text_of(file.subspan(offset)).starts_with(text);
}

}  // namespace fragplay::media
