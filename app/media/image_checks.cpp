#include "media/image_checks.h"

#include "media/formats.h"
#include "media/image_tags.h"

namespace fragplay::media {
namespace {

constexpr std::uint8_t kHuffmanTables = 0xc4, kFirstRestart = 0xd0, kLastRestart = 0xd7, kEndOfImage = 0xd9,
                       kScan = 0xda, kMarkerPrefix = 0xff;

// Where the next marker lies that is not a part of a scan's data, or the end of the file.
std::size_t next_marker(ByteView file, std::size_t at) {
  for (; (at = text_of(file).find(static_cast<char>(kMarkerPrefix), at)) < file.size() - 1; ++at) {
    const std::uint8_t code = file[at + 1];
    if (code != 0 && code != kMarkerPrefix && (code < kFirstRestart || code > kLastRestart)) return at;
  }
  return file.size();
}

// A table that starts before `end` is read whole, wherever its segment ends.
bool has_too_many_codes(ByteView file, std::size_t at, std::size_t end) {
  constexpr std::size_t kCodeLengths = 16, kMostCodes = 256;
  while (at < end) {
    std::size_t codes = 0;
    for (std::size_t length = 1; length <= kCodeLengths; ++length) codes += little_endian(file, at + length, 1);
    if (codes > kMostCodes) return true;
    at += 1 + kCodeLengths + codes;
  }
  return false;
}

// How many pixels an LZW stream stands for, without making them.
std::size_t count_lzw_pixels(ByteView packed, unsigned root_bits) {
  constexpr unsigned kMostCodeBits = 12;
  if (root_bits > kMostCodeBits) return 0;
  const unsigned clear = 1U << root_bits, stop = clear + 1;
  std::vector<std::size_t> lengths(stop + 1, 1);  // of what each code stands for
  std::size_t pixels = 0, previous_length = 0;
  unsigned width = root_bits + 1;
  for (std::size_t bit = 0; bit + width <= 8 * packed.size();) {
    const unsigned code = little_endian(packed, bit / 8, 3) >> bit % 8 & ((1U << width) - 1);
    bit += width;
    if (code == clear) {
      lengths.resize(stop + 1);
      previous_length = 0;
      width = root_bits + 1;
      continue;
    }
    if (previous_length > 0 && lengths.size() < 2U << kMostCodeBits) lengths.push_back(previous_length + 1);
    if (code == stop || code >= lengths.size()) break;
    previous_length = lengths[code];
    pixels += previous_length;
    if (lengths.size() % (1U << width) == 0 && lengths.size() < 1U << kMostCodeBits) ++width;
  }
  return pixels;
}

}  // namespace

std::optional<Hazard> find_jpeg_hazard(ByteView file) {
  // stb_image would look for a JPEG's first marker behind any number of these.
  if (has_text(file, 0, "\xff\xff")) return Hazard{0, "it starts with fill bytes"};
  if (!is_jpeg(file)) return std::nullopt;
  int scans = 0;
  for (std::size_t at = next_marker(file, 2); at < file.size() && file[at + 1] != kEndOfImage;) {
    const std::size_t end = at + 2 + big_endian(file, at + 2, 2);
    if (file[at + 1] == kHuffmanTables && has_too_many_codes(file, at + 4, end)) return Hazard{at, "bad Huffman table"};
    if (file[at + 1] == kScan && ++scans > limits::kJpegScans) return Hazard{at, "past the limit of scans"};
    at = next_marker(file, end);
  }
  return std::nullopt;
}

std::optional<Hazard> find_gif_hazard(ByteView file) {
  const std::optional<GifFrame> frame = first_frame_of_gif(file);
  constexpr std::size_t kSparePixels = 1 << 20;
  if (!frame || count_lzw_pixels(frame->packed, frame->root_bits) <= frame->size.area() + kSparePixels)
    return std::nullopt;
  return Hazard{0, "it holds far more data than its size needs"};
}

}  // namespace fragplay::media
