#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <limits>
#include <memory>

#include "media/formats.h"
#include "media/image_tags.h"

extern "C" const int fragplay_most_jpeg_scans = fragplay::limits::kJpegScans;  // for stb_image.c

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

int stb_length(ByteView file) { return static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX)); }

// Through one of stb_image's functions, which differ only in their samples.
template <class Sample>
Bytes load_samples(Sample* (*load)(const stbi_uc*, int, int*, int*, int*, int), ByteView file, Size& size) {
  const std::optional<TextureLayout> layout = image_layout(file);
  if (!layout) throw undecodable_image("its header is damaged, or of an unknown format");
  check_picture_size(layout->size);
  check_decoded_size(layout->byte_count());
  const std::unique_ptr<Sample, void (*)(void*)> samples(
      load(file.data(), stb_length(file), &size.width, &size.height, nullptr, 4), stbi_image_free);
  if (!samples) throw undecodable_image(stbi_failure_reason() ? stbi_failure_reason() : "damaged");
  const ByteView bytes = bytes_of(std::span(samples.get(), 4 * size.area()));
  return {bytes.begin(), bytes.end()};
}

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

Raster decode_raster(ByteView file) {
  Raster raster{.deep = is_png(file) && stbi_is_16_bit_from_memory(file.data(), stb_length(file))};
  raster.samples = raster.deep ? load_samples(stbi_load_16_from_memory, file, raster.size)
                               : load_samples(stbi_load_from_memory, file, raster.size);
  return raster;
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
  if (image_layout(file).value_or(TextureLayout()).format != TexelFormat::rgba32f) {
    return texture_of(decode_raster(file), orientation_of(file));
  }
  TextureData radiance{{.format = TexelFormat::rgba32f}};
  radiance.texels = load_samples(stbi_loadf_from_memory, file, radiance.layout.size);
  return radiance;
}

}  // namespace fragplay::media
