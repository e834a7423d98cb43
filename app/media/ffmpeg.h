#pragma once

#include <memory>
#include <optional>

#include "media/feed.h"
#include "media/formats.h"

// What ffmpeg decodes for us, in a process of its own. Each gives nothing where it is not installed. The standalone
// player has its own definitions.
namespace fragplay::media {

// Throws an Error that names no file.
[[nodiscard]] std::optional<Pcm> decode_compressed_audio(ByteView file);

// Errors name `path`.
[[nodiscard]] std::unique_ptr<Feed> open_video(ByteView file, const std::string& path, bool flip);

}  // namespace fragplay::media
