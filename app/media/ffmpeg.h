#pragma once

#include <memory>
#include <optional>

#include "media/feed.h"
#include "media/formats.h"

// What only ffmpeg decodes. Each gives nothing where it is not installed, as in the standalone player.
namespace fragplay::media {

// Throws an Error that names no file.
[[nodiscard]] std::optional<Pcm> decode_with_ffmpeg(ByteView file);

// Errors name `path`.
[[nodiscard]] std::unique_ptr<Feed> open_video(ByteView file, const std::string& path, bool flip);

}  // namespace fragplay::media
