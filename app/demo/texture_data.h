#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.h"
#include "base/size.h"

namespace fragplay {

enum class TextureShape : std::uint8_t { flat, cube, volume };

// r8 reads as (r, 0, 0, 1). r32ui is for storage images alone.
enum class TexelFormat : std::uint8_t { r8, rgba8, rgba16f, rgba32f, r32ui };

[[nodiscard]] std::size_t texel_bytes(TexelFormat format);

// The form of a texture's level 0.
struct TextureLayout {
  TextureShape shape = TextureShape::flat;
  TexelFormat format = TexelFormat::rgba8;
  Size size;
  int depth = 1;  // 6 for a cube

  [[nodiscard]] std::size_t byte_count() const;
  // How many levels a whole mipmap chain has.
  [[nodiscard]] int level_count() const;
  bool operator==(const TextureLayout&) const = default;
};

// Texels with no padding: x fastest, then y from v = 0, then slices or faces (+X, -X, +Y, -Y, +Z, -Z).
struct TextureData {
  TextureLayout layout;
  Bytes texels;
};

}  // namespace fragplay
