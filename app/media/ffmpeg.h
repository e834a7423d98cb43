#pragma once

#include <memory>
#include <optional>

#include "media/film.h"
#include "media/formats.h"

// What ffmpeg decodes for us, in a process of its own. Unless they say otherwise, these throw an Error that names no
// file, also where it is not installed.
namespace fragplay::media {

[[nodiscard]] Pcm decode_compressed_audio(ByteView file);

// Errors name `path`.
[[nodiscard]] std::unique_ptr<Film> open_video(ByteView file, const std::string& path, bool flip);

// The first picture of a file as a PNG of 8 or 16 bits, with any colour profile. It is not turned as Exif data say.
[[nodiscard]] Bytes png_through_ffmpeg(ByteView file);
[[nodiscard]] Size size_through_ffmpeg(ByteView file);

// Image, video or music. Empty if ffmpeg finds none of those in the file.
[[nodiscard]] std::optional<MediaKind> kind_through_ffmpeg(ByteView file);

}  // namespace fragplay::media
