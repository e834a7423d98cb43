#include <tinyexr.h>

#include <array>
#include <cstdlib>

#include "base/error.h"
#include "export/image_sinks.h"

namespace fragplay {

Bytes encode_exr(const Frame& frame) {
  const auto [width, height] = frame.layout.size;
  // The format wants its channels apart, and in the order of their names.
  std::array<EXRChannelInfo, 3> channels{{{.name = "B"}, {.name = "G"}, {.name = "R"}}};
  std::array<int, 3> types{TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
  std::array<std::vector<float>, 3> planes;
  std::array<unsigned char*, 3> plane_bytes{};
  for (int plane = 0; plane < 3; ++plane) {
    planes[plane].reserve(frame.layout.size.area());
    for (int y = 0; y < height; ++y) {
      const auto* const rgba = reinterpret_cast<const float*>(frame.row_from_top(y));
      for (int x = 0; x < width; ++x) planes[plane].push_back(rgba[4 * x + 2 - plane]);
    }
    plane_bytes[plane] = reinterpret_cast<unsigned char*>(planes[plane].data());
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = channels.size();
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;  // its PIZ is faster, but ffmpeg cannot read all of it
  EXRImage image;
  InitEXRImage(&image);
  image.images = plane_bytes.data();
  image.num_channels = channels.size();
  image.width = width;
  image.height = height;

  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(bytes, &std::free);
  if (size == 0) throw Error("", "the picture cannot be encoded as EXR", "choose a smaller size");
  return {bytes, bytes + size};
}

}  // namespace fragplay
