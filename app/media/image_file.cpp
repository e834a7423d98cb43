#include <algorithm>
#include <cstring>
#include <limits>

#include "media/formats.h"
#include "media/image_tags.h"
#include "media/stb_reader.h"

namespace fragplay::media {
namespace {

Raster turned_upright(const Raster& stored, unsigned orientation) {
  const auto [width, height] = stored.size;
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::size_t pixel = stored.deep ? 8 : 4;
  Raster upright = stored;
  if (transposed) upright.size = {height, width};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::size_t column = mirror_x ? width - 1 - x : x;
      const std::size_t row = mirror_y ? height - 1 - y : y;
      std::memcpy(&upright.samples[pixel * (transposed ? column * height + row : row * width + column)],
                  &stored.samples[pixel * (static_cast<std::size_t>(y) * width + x)], pixel);
    }
  }
  return upright;
}

template <class Sample>
Bytes as_floats(ByteView samples) {
  const std::size_t count = samples.size() / sizeof(Sample);
  Bytes floats(count * sizeof(float));
  for (std::size_t i = 0; i < count; ++i) {
    Sample sample = 0;
    std::memcpy(&sample, &samples[i * sizeof sample], sizeof sample);
    const float value = static_cast<float>(sample) / std::numeric_limits<Sample>::max();
    std::memcpy(&floats[i * sizeof value], &value, sizeof value);
  }
  return floats;
}

TextureLayout layout_of(const stb::Header& header) {
  return {.format = header.radiance ? TexelFormat::rgba32f : TexelFormat::rgba8, .size = header.size};
}

stb::Header header_within_limits(ByteView file) {
  const std::optional<stb::Header> header = stb::read_header(file);
  if (!header) throw undecodable_image("its header is damaged, or of an unknown format");
  check_picture_size(header->size);
  check_decoded_size(layout_of(*header).byte_count());
  return *header;
}

}  // namespace

std::optional<TextureLayout> image_layout(ByteView file) {
  const std::optional<stb::Header> header = stb::read_header(file);
  return header ? std::optional(layout_of(*header)) : std::nullopt;
}

Raster decode_raster(ByteView file) {
  stb::Header header = header_within_limits(file);
  header.radiance = false;
  return {header.size, header.deep, stb::read_samples(file, header)};
}

TextureData texture_of(Raster raster, unsigned orientation) {
  if (orientation != 1) raster = turned_upright(raster, orientation);
  if (!raster.deep) return {{.size = raster.size}, std::move(raster.samples)};
  return {{.format = TexelFormat::rgba32f, .size = raster.size}, as_floats<std::uint16_t>(raster.samples)};
}

void widen_to_floats(TextureData& texture) {
  if (texture.layout.format != TexelFormat::rgba8) return;
  texture.layout.format = TexelFormat::rgba32f;
  texture.texels = as_floats<std::uint8_t>(texture.texels);
}

TextureData decode_image(ByteView file) {
  if (is_volume(file)) {
    TextureData slice = decode_volume(file);
    if (slice.layout.depth != 1) throw undecodable_image("it is a volume");
    slice.layout.shape = TextureShape::flat;
    return slice;
  }
  const stb::Header header = header_within_limits(file);
  Bytes samples = stb::read_samples(file, header);
  if (header.radiance) return {layout_of(header), std::move(samples)};
  return texture_of({header.size, header.deep, std::move(samples)}, orientation_of(file));
}

}  // namespace fragplay::media
