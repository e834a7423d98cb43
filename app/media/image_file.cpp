#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include "media/formats.h"

extern "C" const int fragplay_most_jpeg_scans = fragplay::limits::kJpegScans;  // for stb_image.c

namespace fragplay::media {
namespace {

// The Orientation tag of an Exif block, from 1 (upright) to 8.
unsigned exif_orientation(ByteView tiff) {
  const auto number = has_text(tiff, 0, "II") ? little_endian : big_endian;
  const std::size_t directory = number(tiff, 4, 4);
  for (std::size_t entry = 0; entry < number(tiff, directory, 2); ++entry) {
    const std::size_t at = directory + 2 + 12 * entry;
    if (number(tiff, at, 2) == 0x0112) return number(tiff, at + 8, 2);
  }
  return 1;
}

// Cameras store a picture as the sensor lay and say how to turn it, and browsers obey.
unsigned jpeg_orientation(ByteView file) {
  if (big_endian(file, 0, 2) != 0xffd8) return 1;
  for (std::size_t at = 2; big_endian(file, at, 2) >= 0xffe0; at += 2 + big_endian(file, at + 2, 2)) {
    if (has_text(file, at + 4, {"Exif\0\0", 6})) return exif_orientation(file.subspan(at + 10));
  }
  return 1;
}

TextureData turned_upright(const TextureData& stored, unsigned orientation) {
  const auto [width, height] = stored.layout.size;
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  TextureData upright = stored;
  if (transposed) upright.layout.size = {height, width};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::size_t column = mirror_x ? width - 1 - x : x;
      const std::size_t row = mirror_y ? height - 1 - y : y;
      std::memcpy(&upright.texels[4 * (transposed ? column * height + row : row * width + column)],
                  &stored.texels[4 * (static_cast<std::size_t>(y) * width + x)], 4);
    }
  }
  return upright;
}

int stb_length(ByteView file) { return static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX)); }

}  // namespace

std::optional<TextureLayout> image_layout(ByteView file) {
  TextureLayout layout;
  Size& size = layout.size;
  if (file.empty() || !stbi_info_from_memory(file.data(), stb_length(file), &size.width, &size.height, nullptr)) {
    return std::nullopt;
  }
  size.height = std::abs(std::max(size.height, -INT_MAX));  // negative in a BMP that is stored top row first
  if (size.width < 1 || size.height < 1) return std::nullopt;
  if (stbi_is_hdr_from_memory(file.data(), stb_length(file))) layout.format = TexelFormat::rgba32f;
  return layout;
}

TextureData decode_image(ByteView file) {
  const auto undecodable = [](const char* reason) {
    return Error("", std::string("cannot be decoded as an image (") + (reason ? reason : "damaged") + ")",
                 "save it again as PNG or JPEG");
  };
  const std::optional<TextureLayout> layout = image_layout(file);
  if (!layout) throw undecodable("its header is damaged, or of an unknown format");
  TextureData image{*layout};
  Size& size = image.layout.size;
  check_picture_size(size);
  check_decoded_size(image.layout.byte_count());

  const bool floats = image.layout.format == TexelFormat::rgba32f;
  const int length = stb_length(file);
  const std::unique_ptr<void, void (*)(void*)> texels(
      floats ? static_cast<void*>(stbi_loadf_from_memory(file.data(), length, &size.width, &size.height, nullptr, 4))
             : stbi_load_from_memory(file.data(), length, &size.width, &size.height, nullptr, 4),
      stbi_image_free);
  if (!texels) throw undecodable(stbi_failure_reason());
  const auto* first = static_cast<const std::uint8_t*>(texels.get());
  image.texels.assign(first, first + image.layout.byte_count());

  const unsigned orientation = jpeg_orientation(file);
  if (orientation >= 2 && orientation <= 8) return turned_upright(image, orientation);
  return image;
}

}  // namespace fragplay::media
