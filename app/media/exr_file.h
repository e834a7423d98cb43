#pragma once

#include "demo/texture_data.h"

// OpenEXR files. These throw an Error that names no file.
namespace fragplay::media {

[[nodiscard]] bool is_exr(ByteView file);
[[nodiscard]] TextureLayout exr_layout(ByteView file);
// The file's own values within its display window, top row first, as rgba32f.
[[nodiscard]] TextureData decode_exr(ByteView file);

}  // namespace fragplay::media
