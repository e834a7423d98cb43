#pragma once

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

// Upright, top row first, as rgba8, or rgba32f from a Radiance file.
[[nodiscard]] TextureData decode_image(ByteView file);

// What decode_image() would give, from the header alone. Empty if that cannot be read.
[[nodiscard]] std::optional<TextureLayout> image_layout(ByteView file);

// The site's .bin format.
[[nodiscard]] TextureData decode_volume(ByteView file);

// Left and right interleaved, at the file's own rate.
struct Pcm {
  std::vector<std::int16_t> samples;
  int rate = 0;
};

// Nothing for another format, or for a WAV that is compressed or has more than two channels.
[[nodiscard]] std::optional<Pcm> decode_wav(ByteView file);

// In mono or stereo.
[[nodiscard]] bool is_vorbis(ByteView file);
// MPEG audio, after any ID3 tags. Empty for another format.
[[nodiscard]] ByteView mp3_frames(ByteView file);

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
  return __builtin_bswap32(little_endian(file, offset, count)) >> (32 - 8 * count);
}

[[nodiscard]] inline bool has_text(ByteView file, std::size_t offset, std::string_view text) {
  return offset <= file.size() && text_of(file.subspan(offset)).starts_with(text);
}

}  // namespace fragplay::media
