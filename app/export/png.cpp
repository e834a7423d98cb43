// PNG on libdeflate, which is several times as fast as the encoders that are built on zlib or stb's own deflate.
#include <libdeflate.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "export/image_sinks.h"

namespace fragplay {
namespace {

constexpr int kDeflateLevel = 1;
constexpr std::uint8_t kPaethFilter = 4;

void append_big_endian(Bytes& bytes, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::uint8_t>(value >> shift));
}

void append_chunk(Bytes& png, std::string_view type, ByteView data) {
  append_big_endian(png, data.size());
  const std::size_t start = png.size();
  png.insert(png.end(), type.begin(), type.end());
  png.insert(png.end(), data.begin(), data.end());
  append_big_endian(png, libdeflate_crc32(0, &png[start], png.size() - start));
}

// Both rows have a pixel of zeros before their first. The 16-bit arithmetic is for the vectoriser.
template <int kPixelBytes>
void paeth_filter(const std::uint8_t* __restrict row, const std::uint8_t* __restrict above, std::ptrdiff_t count,
                  std::uint8_t* __restrict out) {
  const auto distance = [](std::int16_t value) { return std::max(value, static_cast<std::int16_t>(-value)); };
  for (std::ptrdiff_t at = 0; at < count; ++at) {
    const std::int16_t left = row[at - kPixelBytes];
    const std::int16_t up = above[at];
    const std::int16_t corner = above[at - kPixelBytes];
    const std::int16_t to_left = distance(up - corner);
    const std::int16_t to_up = distance(left - corner);
    const std::int16_t to_corner = distance(left + up - 2 * corner);
    const std::int16_t up_or_corner = to_up <= to_corner ? up : corner;
    out[at] = row[at] - (to_left <= std::min(to_up, to_corner) ? left : up_or_corner);
  }
}

// Fills `out` with the rows as PNG compresses them.
template <int kPixelBytes>
void filter_rows(const Frame& frame, std::uint8_t* out) {
  constexpr int kRgbaBytes = kPixelBytes > 4 ? 8 : 4;
  const auto [width, height] = frame.layout.size;
  Bytes row(kPixelBytes * (width + 2));
  Bytes above(row.size());
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* const rgba = frame.row_from_top(y);
    std::uint8_t* const rgb = &row[kPixelBytes];
    for (int x = 0; x < width; ++x)
      std::copy_n(rgba + kRgbaBytes * x, kRgbaBytes, rgb + kPixelBytes * x);  // the next pixel may overwrite alpha
    *out++ = kPaethFilter;
    paeth_filter<kPixelBytes>(rgb, &above[kPixelBytes], kPixelBytes * width, out);
    out += kPixelBytes * width;
    row.swap(above);
  }
}

template <int kPixelBytes>
Bytes encode_pixels(const Frame& frame) {
  const auto [width, height] = frame.layout.size;
  const std::size_t filtered_bytes = kPixelBytes * frame.layout.size.area() + height;
  const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(filtered_bytes);
  filter_rows<kPixelBytes>(frame, filtered.get());

  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), filtered_bytes);
  const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const std::size_t packed_bytes =
      libdeflate_zlib_compress(compressor.get(), filtered.get(), filtered_bytes, packed.get(), room);

  Bytes header;
  append_big_endian(header, width);
  append_big_endian(header, height);
  header.insert(header.end(),
                {kPixelBytes > 4 ? 16 : 8, kPixelBytes % 4 == 0 ? 6 : 2, 0, 0, 0});  // RGBA or RGB, not interlaced

  Bytes png{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
  png.reserve(packed_bytes + 64);
  append_chunk(png, "IHDR", header);
  append_chunk(png, "IDAT", {packed.get(), packed_bytes});
  append_chunk(png, "IEND", {});
  return png;
}

}  // namespace

Bytes encode_png(const Frame& frame) { return encode_pixels<3>(frame); }
Bytes encode_png_with_alpha(const Frame& frame) { return encode_pixels<4>(frame); }

Bytes encode_deep_png(const Frame& frame, bool alpha) {
  const Bytes texels = in_sixteen_bits(frame);
  const Frame deep{.layout = frame.layout, .rows = {texels.data(), texels.size() / frame.layout.size.height}};
  return alpha ? encode_pixels<8>(deep) : encode_pixels<6>(deep);
}

}  // namespace fragplay
