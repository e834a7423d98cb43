#pragma once

#include <memory>
#include <string>

#include "media/film.h"

// A video as a row of pictures, which a standalone player can decode. docs/bundle.md has the format.
namespace fragplay::media {

[[nodiscard]] bool is_reel(ByteView file);

// Errors name `path`.
[[nodiscard]] std::unique_ptr<Film> open_reel(ByteView file, const std::string& path, bool flip);

// The start of a reel that loops after so many seconds.
[[nodiscard]] Bytes empty_reel(double length);
// `picture` is a PNG or JPEG file of the same size as the others.
void append_to_reel(Bytes& reel, Film::Milliseconds start, ByteView picture);

}  // namespace fragplay::media
