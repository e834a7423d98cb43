#pragma once

#include <string>
#include <vector>

#include "demo/demo.h"
#include "support/process.h"

namespace fragplay::test {

// Texels are top row first.
[[nodiscard]] Bytes png_of(Size size, int channels, const Bytes& texels);
[[nodiscard]] Bytes jpeg_of(Size size, int channels, const Bytes& texels);

// The file that ffmpeg writes from one of its own generators, such as "sine=d=1".
[[nodiscard]] Bytes made_by_ffmpeg(const std::string& generator, const std::string& extension,
                                   const Words& options = {});

[[nodiscard]] Media media_with(MediaKind kind, const std::vector<Bytes>& files);

}  // namespace fragplay::test
