#pragma once

#include <optional>

#include "demo/demo.h"

namespace fragplay::media {

// Image, volume, music or video, whatever the file is called. Empty if that cannot be told. Throws an Error that names
// no file.
[[nodiscard]] std::optional<MediaKind> kind_by_content(ByteView file);

// Whether ffmpeg is needed to decode the files of `media`, and is not installed.
[[nodiscard]] bool lacks_ffmpeg(const Media& media);

}  // namespace fragplay::media
