#include "media/image_tags.h"

#define STBI_NO_STDIO
#include <stb/stb_image.h>

#include <algorithm>
#include <map>
#include <memory>

#include "media/formats.h"

namespace fragplay::media {
namespace {

constexpr unsigned kTiffPhotometric = 262, kTiffOrientation = 274, kTiffProfile = 34675;
constexpr std::string_view kExifMark{"Exif\0\0", 6};
constexpr std::string_view kEndOfQoi{"\0\0\0\0\0\0\0\1", 8};

// As much of that part as the file has.
ByteView part_of(ByteView file, std::size_t offset, std::size_t length = SIZE_MAX) {
  file = file.subspan(std::min(offset, file.size()));
  return file.first(std::min(length, file.size()));
}

// The first directory of a TIFF file or an Exif block.
class TiffDirectory {
 public:
  explicit TiffDirectory(ByteView tiff) : tiff_(tiff), little_(has_text(tiff, 0, "II")) {}

  // Where the lower byte of a field of one small number lies.
  [[nodiscard]] std::optional<std::size_t> place_of_number(unsigned tag) const {
    const std::optional<std::size_t> entry = find(tag);
    if (!entry) return std::nullopt;
    constexpr unsigned kLong = 4;
    return *entry + 8 + (little_ ? 0 : number(*entry + 2, 2) == kLong ? 3 : 1);
  }

  [[nodiscard]] unsigned small_number(unsigned tag) const {
    const std::optional<std::size_t> place = place_of_number(tag);
    return place ? tiff_[*place] : 0;
  }

  [[nodiscard]] ByteView bytes(unsigned tag) const {
    const std::optional<std::size_t> entry = find(tag);
    return entry ? part_of(tiff_, number(*entry + 8, 4), number(*entry + 4, 4)) : ByteView();
  }

 private:
  [[nodiscard]] std::size_t number(std::size_t offset, std::size_t count) const {
    return little_ ? little_endian(tiff_, offset, count) : big_endian(tiff_, offset, count);
  }

  [[nodiscard]] std::optional<std::size_t> find(unsigned tag) const {
    constexpr std::size_t kEntryBytes = 12;
    const std::size_t directory = number(4, 4);
    const std::size_t end = std::min(directory + 2 + kEntryBytes * number(directory, 2), tiff_.size());
    for (std::size_t entry = directory + 2; entry + kEntryBytes <= end; entry += kEntryBytes) {
      if (number(entry, 2) == tag) return entry;
    }
    return std::nullopt;
  }

  ByteView tiff_;
  bool little_;
};

// What follows `mark` in each segment before a JPEG's first scan that starts with it.
std::vector<ByteView> jpeg_segments(ByteView file, std::string_view mark) {
  constexpr unsigned kFirstMarker = 0xffc0, kStartOfScan = 0xffda;
  std::vector<ByteView> found;
  for (std::size_t at = 2; big_endian(file, at, 2) >= kFirstMarker && big_endian(file, at, 2) != kStartOfScan;) {
    const ByteView segment = part_of(file, at + 2, big_endian(file, at + 2, 2));
    if (has_text(segment, 2, mark)) found.push_back(segment.subspan(2 + mark.size()));
    at += 2 + segment.size();
  }
  return found;
}

ByteView png_chunk(ByteView file, std::string_view type) {
  for (std::size_t at = 8; at < file.size(); at += std::size_t{12} + big_endian(file, at, 4)) {
    if (has_text(file, at + 4, type)) return part_of(file, at + 8, big_endian(file, at, 4));
  }
  return {};
}

ByteView webp_chunk(ByteView file, std::string_view type) {
  for (std::size_t at = 12; at < file.size();) {
    const std::size_t length = little_endian(file, at + 4, 4);
    if (has_text(file, at, type)) return part_of(file, at + 8, length);
    at += 8 + length + length % 2;
  }
  return {};
}

ByteView exif_of(ByteView file) {
  if (is_jpeg(file)) {
    const std::vector<ByteView> blocks = jpeg_segments(file, kExifMark);
    return blocks.empty() ? ByteView() : blocks.front();
  }
  if (is_tiff(file)) return file;
  const ByteView block = is_png(file) ? png_chunk(file, "eXIf") : is_webp(file) ? webp_chunk(file, "EXIF") : ByteView();
  return part_of(block, has_text(block, 0, kExifMark) ? kExifMark.size() : 0);
}

Bytes jpeg_profile(ByteView file) {
  std::map<std::uint32_t, ByteView> pieces;  // Each starts with its number and how many there are.
  for (const ByteView piece : jpeg_segments(file, {"ICC_PROFILE\0", 12}))
    pieces[big_endian(piece, 0, 1)] = part_of(piece, 2);
  Bytes profile;
  for (const auto& [number, piece] : pieces) profile.insert(profile.end(), piece.begin(), piece.end());
  return profile;
}

Bytes png_profile(ByteView file) {
  const ByteView chunk = png_chunk(file, "iCCP");
  const ByteView packed = part_of(chunk, std::min(text_of(chunk).find('\0'), chunk.size()) + 2);  // after its name
  if (packed.empty()) return {};
  const auto profile = std::make_unique_for_overwrite<char[]>(limits::kColourProfileBytes);
  const int length = stbi_zlib_decode_buffer(profile.get(), limits::kColourProfileBytes, text_of(packed).data(),
                                             static_cast<int>(packed.size()));
  return {profile.get(), profile.get() + std::max(length, 0)};
}

struct GifOutline {
  int frames = 0;
  bool cut_short = false;
  std::size_t first_frame = 0, first_blocks = 0;  // where its descriptor and its data start
};

GifOutline outline_of_gif(ByteView file) {
  const auto palette_bytes = [&](std::size_t flags_at) {
    const std::uint32_t flags = little_endian(file, flags_at, 1);
    return flags & 0x80 ? std::size_t{6} << (flags & 7) : 0;
  };
  GifOutline outline;
  std::size_t at = 13 + palette_bytes(10);
  while (has_text(file, at, ",") || has_text(file, at, "!")) {
    const bool is_frame = has_text(file, at, ",");
    const std::size_t start = at;
    at += is_frame ? 11 + palette_bytes(at + 9) : 2;
    if (is_frame && outline.frames++ == 0) {
      outline.first_frame = start;
      outline.first_blocks = at;
    }
    while (little_endian(file, at, 1) != 0) at += 1 + file[at];
    ++at;
  }
  outline.cut_short = at > file.size();  // Some programs leave out the last byte, which only marks the end.
  return outline;
}

}  // namespace

bool is_jpeg(ByteView file) { return has_text(file, 0, "\xff\xd8"); }
bool is_png(ByteView file) { return has_text(file, 0, "\x89PNG"); }
bool is_gif(ByteView file) { return has_text(file, 0, "GIF8"); }
bool is_tiff(ByteView file) { return has_text(file, 0, {"II*\0", 4}) || has_text(file, 0, {"MM\0*", 4}); }
bool is_webp(ByteView file) { return has_text(file, 0, "RIFF") && has_text(file, 8, "WEBP"); }

unsigned orientation_of(ByteView file) {
  const unsigned orientation = TiffDirectory(exif_of(file)).small_number(kTiffOrientation);
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Bytes colour_profile_of(ByteView file) {
  if (is_jpeg(file)) return jpeg_profile(file);
  if (is_png(file)) return png_profile(file);
  const ByteView profile = is_tiff(file)   ? TiffDirectory(file).bytes(kTiffProfile)
                           : is_webp(file) ? webp_chunk(file, "ICCP")
                                           : ByteView();
  return {profile.begin(), profile.end()};
}

bool is_animated(ByteView file) {
  if (is_gif(file)) return outline_of_gif(file).frames > 1;
  if (is_png(file)) return big_endian(png_chunk(file, "acTL"), 0, 4) > 1;
  return is_webp(file) && !webp_chunk(file, "ANMF").empty();
}

bool is_cut_short(ByteView file) {
  if (is_gif(file)) return outline_of_gif(file).cut_short;
  if (has_text(file, 0, "qoif")) return text_of(file).rfind(kEndOfQoi) == std::string_view::npos;
  return is_webp(file) && file.size() - 8 < little_endian(file, 4, 4);
}

std::optional<GifFrame> first_frame_of_gif(ByteView file) {
  const GifOutline outline = is_gif(file) ? outline_of_gif(file) : GifOutline();
  if (outline.frames == 0) return std::nullopt;
  const auto side_at = [&](std::size_t offset) {
    return static_cast<int>(little_endian(file, outline.first_frame + offset, 2));
  };
  GifFrame frame{{side_at(5), side_at(7)}, little_endian(file, outline.first_blocks - 1, 1)};
  for (std::size_t at = outline.first_blocks; little_endian(file, at, 1) != 0; at += 1 + file[at]) {
    const ByteView block = part_of(file, at + 1, file[at]);
    frame.packed.insert(frame.packed.end(), block.begin(), block.end());
  }
  return frame;
}

std::optional<Bytes> with_inks_as_rgba(ByteView file) {
  constexpr std::uint8_t kRgb = 2, kSeparated = 5;
  const auto place = is_tiff(file) ? TiffDirectory(file).place_of_number(kTiffPhotometric) : std::nullopt;
  if (!place || file[*place] != kSeparated) return std::nullopt;
  Bytes relabelled(file.begin(), file.end());
  relabelled[*place] = kRgb;
  return relabelled;
}

}  // namespace fragplay::media
