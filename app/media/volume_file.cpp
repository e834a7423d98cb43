#include <cstring>

#include "media/formats.h"

namespace fragplay::media {
namespace {

constexpr std::size_t kHeaderBytes = 20;
constexpr unsigned kFloatFormat = 10;

}  // namespace

bool is_volume(ByteView file) { return has_text(file, 0, "BIN"); }

Bytes volume_file(const TextureData& texture) {
  Bytes file{'B', 'I', 'N', 0};
  const TextureLayout& layout = texture.layout;
  for (const int side : {layout.size.width, layout.size.height, layout.depth}) append_little_endian(file, side, 4);
  append_little_endian(file, 4, 2);
  append_little_endian(file, kFloatFormat, 2);
  file.insert(file.end(), texture.texels.begin(), texture.texels.end());
  return file;
}

TextureData decode_volume(ByteView file) {
  const auto refusal = [](const std::string& cause) {
    return Error("", cause, "a volume is a .bin file as docs/media.md describes it");
  };
  if (file.size() < kHeaderBytes || !is_volume(file)) throw refusal("is not a volume");
  const auto side = [&](std::size_t offset) {
    const std::uint32_t length = little_endian(file, offset, 4);
    if (length < 1 || length > limits::kImageSide) {
      throw refusal("has a side of " + std::to_string(length) + ", and the limit is " +
                    std::to_string(limits::kImageSide));
    }
    return static_cast<int>(length);
  };
  const std::size_t channels = file[16];
  const unsigned format = little_endian(file, 18, 2);
  if (channels < 1 || channels > 4 || (format != 0 && format != kFloatFormat)) {
    throw refusal("has an unknown texel format");
  }

  const bool floats = format == kFloatFormat;
  const TexelFormat byte_format = channels == 1 ? TexelFormat::r8 : TexelFormat::rgba8;
  TextureData volume{{TextureShape::volume, floats ? TexelFormat::rgba32f : byte_format, {side(4), side(8)}, side(12)}};
  const std::size_t count = volume.layout.size.area() * volume.layout.depth;
  const std::size_t stored = channels * (floats ? sizeof(float) : 1);
  if (file.size() - kHeaderBytes < count * stored) throw refusal("is cut short");
  check_decoded_size(volume.layout.byte_count());

  static constexpr float kBlackFloats[] = {0, 0, 0, 1};
  static constexpr std::uint8_t kBlackBytes[] = {0, 0, 0, 255};
  const std::size_t stride = texel_bytes(volume.layout.format);
  volume.texels.resize(count * stride);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(&volume.texels[i * stride], floats ? static_cast<const void*>(kBlackFloats) : kBlackBytes, stride);
    std::memcpy(&volume.texels[i * stride], &file[kHeaderBytes + i * stored], stored);
  }
  return volume;
}

}  // namespace fragplay::media
