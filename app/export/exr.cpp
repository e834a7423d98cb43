// OpenEXR: one part of scan lines, in ZIP-compressed blocks. All numbers are little-endian, as the host's are.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "export/deflater.h"
#include "export/image_sinks.h"

namespace fragplay {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kRowsInABlock = 16;
constexpr std::string_view kChannelNames = "BGR";  // the format wants them in the order of their names

void append(Bytes& file, ByteView bytes) {
  file.resize(file.size() + bytes.size());
  std::ranges::copy(bytes, file.end() - std::ssize(bytes));
}

void append_name(Bytes& file, std::string_view name) {
  append(file, bytes_of(name));
  file.push_back(0);
}

Bytes exr_header(Size size) {
  constexpr std::int32_t kMagic = 20000630, kVersion = 2, kFloat = 2;
  constexpr std::uint8_t kZip = 3, kTopRowFirst = 0;
  Bytes channels;
  for (const char& name : kChannelNames) {
    append_name(channels, {&name, 1});
    append(channels, bytes_of(std::array{kFloat, 0, 1, 1}));  // then: no flags, and a sample at each x and y
  }
  channels.push_back(0);

  Bytes header;
  append(header, bytes_of(std::array{kMagic, kVersion}));
  const auto attribute = [&](std::string_view name, std::string_view type, const auto& values) {
    append_name(header, name);
    append_name(header, type);
    append(header, bytes_of(std::array{static_cast<std::int32_t>(bytes_of(values).size())}));
    append(header, bytes_of(values));
  };
  const std::array window{0, 0, size.width - 1, size.height - 1};
  attribute("channels", "chlist", channels);
  attribute("compression", "compression", std::array{kZip});
  attribute("dataWindow", "box2i", window);
  attribute("displayWindow", "box2i", window);
  attribute("lineOrder", "lineOrder", std::array{kTopRowFirst});
  attribute("pixelAspectRatio", "float", std::array{1.0F});
  attribute("screenWindowCenter", "v2f", std::array{0.0F, 0.0F});
  attribute("screenWindowWidth", "float", std::array{1.0F});
  header.push_back(0);
  return header;
}

// Row after row, and within a row channel after channel.
std::vector<float> block_values(const Frame& frame, int first_row) {
  const auto [width, height] = frame.layout.size;
  const int rows = std::min(kRowsInABlock, height - first_row);
  std::vector<float> values(kChannelNames.size() * rows * width);
  float* out = values.data();
  for (int row = 0; row < rows; ++row) {
    const auto* const rgba = reinterpret_cast<const float*>(frame.row_from_top(first_row + row));
    for (const int channel : {2, 1, 0}) {
      for (int x = 0; x < width; ++x) *out++ = rgba[4 * x + channel];
    }
  }
  return values;
}

// What ZIP compresses: the even bytes and then the odd ones, each as its step from the one before.
Bytes predicted(ByteView bytes) {
  const std::size_t half = bytes.size() / 2;
  Bytes steps(bytes.size());
  std::uint8_t* __restrict const out = steps.data();
  out[0] = bytes[0];
  out[half] = bytes[1] - bytes[bytes.size() - 2] + 128;
  for (std::size_t i = 1; i < half; ++i) {
    out[i] = bytes[2 * i] - bytes[2 * i - 2] + 128;
    out[half + i] = bytes[2 * i + 1] - bytes[2 * i - 1] + 128;
  }
  return steps;
}

}  // namespace

Bytes encode_exr(const Frame& frame) {
  const int blocks = (frame.layout.size.height + kRowsInABlock - 1) / kRowsInABlock;
  Bytes file = exr_header(frame.layout.size);
  const std::size_t offsets = file.size();
  file.resize(offsets + blocks * sizeof(std::uint64_t));
  file.reserve(file.size() + frame.layout.byte_count());

  Deflater deflater;
  for (int block = 0; block < blocks; ++block) {
    const std::uint64_t offset = file.size();
    std::memcpy(&file[offsets + block * sizeof offset], &offset, sizeof offset);
    const std::vector<float> values = block_values(frame, block * kRowsInABlock);
    const ByteView plain = bytes_of(values);
    const ByteView packed = deflater.compress(predicted(plain));
    const ByteView stored = packed.size() < plain.size() ? packed : plain;  // a reader tells them apart by size
    append(file, bytes_of(std::array{block * kRowsInABlock, static_cast<std::int32_t>(stored.size())}));
    append(file, stored);
  }
  return file;
}

}  // namespace fragplay
