#pragma once

#include <optional>

#include "base/bytes.h"

// What stb_image must not be given. These take any bytes, and find nothing in a file of another format.
namespace fragplay::media {

struct Hazard {
  std::size_t offset = 0;  // all before it is harmless
  const char* reason = "";
};

// A Huffman table of more codes than it has room for, or more scans than the limit: each visits every block.
[[nodiscard]] std::optional<Hazard> find_jpeg_hazard(ByteView file);

// A first frame whose codes stand for far more pixels than it has. Each would still be walked to its root.
[[nodiscard]] std::optional<Hazard> find_gif_hazard(ByteView file);

}  // namespace fragplay::media
