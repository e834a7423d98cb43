// Images that would make stb_image as it comes write out of bounds, never finish, or take gigabytes.
#include <gmock/gmock.h>

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "media/formats.h"
#include "media/texture.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using testing::HasSubstr;

// Empty if it decodes.
std::string refusal_of(const Bytes& file) {
  try {
    (void)decode_texture(test::media_with(MediaKind::image, {file}), false, kAllDecoders);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

Bytes sample_image(const std::string& extension, test::Words options = {}) {
  options.insert(options.end(), {"-frames:v", "1"});
  return test::made_by_ffmpeg("testsrc=s=32x32", extension, options);
}

Bytes::iterator find_marker(Bytes& jpeg, std::uint8_t marker) {
  return std::ranges::search(jpeg, Bytes{0xff, marker}).begin();
}

TEST(DamagedImage, EachFormatDecodesWholeAndIsRefusedWhenCutShort) {
  const std::vector<std::pair<std::string, test::Words>> formats{
      {"png", {}}, {"jpg", {}}, {"bmp", {}}, {"tga", {}}, {"tga", {"-rle", "0"}}};
  for (const auto& [extension, options] : formats) {
    Bytes file = sample_image(extension, options);
    EXPECT_EQ(refusal_of(file), "") << extension;
    constexpr std::size_t kMostTrailerBytes = 30;
    for (const std::size_t length : {file.size() - kMostTrailerBytes, file.size() / 2}) {
      file.resize(length);
      EXPECT_THAT(refusal_of(file), HasSubstr("file0: cannot be decoded")) << extension << " " << length;
    }
  }
}

TEST(DamagedImage, AnHdrFileThatEndsEarly) {
  const auto hdr = [](int width, const std::string& rows) {
    const std::string text = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X " + std::to_string(width) + "\n" + rows;
    return Bytes(text.begin(), text.end());
  };
  const std::string packed_row = std::string("\2\2\0\10", 4) + "\x88R\x88G\x88g\x88\x80";
  EXPECT_EQ(refusal_of(hdr(8, packed_row)), "");
  EXPECT_THAT(refusal_of(hdr(8, packed_row.substr(0, 6))), HasSubstr("cut short"));
  EXPECT_EQ(refusal_of(hdr(1, "RGB\x80")), "");
  EXPECT_THAT(refusal_of(hdr(2, "RGB\x80")), HasSubstr("cut short"));
}

TEST(DamagedImage, AJpegWithTooManyCodes) {
  Bytes table{0xff, 0xc4, 0x10, 0x03, 0x13};
  table.resize(table.size() + 16, 0xff);  // how many codes there are of each length
  const auto with_table_before = [&](std::uint8_t marker) {
    Bytes file = sample_image("jpg");
    file.insert(find_marker(file, marker), table.begin(), table.end());
    return file;
  };
  EXPECT_THAT(refusal_of(with_table_before(0xda)), HasSubstr("bad Huffman table"));
  EXPECT_THAT(refusal_of(with_table_before(0xd9)), HasSubstr("bad Huffman table")) << "after the scan";
  Bytes early = with_table_before(0xc0);
  EXPECT_FALSE(image_layout(early)) << "the header is read for the size alone";
  early.insert(early.begin(), 0xff);
  EXPECT_FALSE(image_layout(early));
  table[2] = 0;
  EXPECT_THAT(refusal_of(with_table_before(0xda)), HasSubstr("bad Huffman table")) << "the segment ends first";
}

TEST(DamagedImage, AGifThatUnpacksToFarMoreThanItsSize) {
  Bytes file = test::made_by_ffmpeg("color=red:s=2048x1024", "gif", {"-frames:v", "1"});
  EXPECT_EQ(refusal_of(file), "");
  const Bytes descriptor{',', 0, 0, 0, 0, 0, 2048 / 256, 0, 1024 / 256};
  std::ranges::search(file, descriptor).back() = 1;  // 256 rows
  EXPECT_THAT(refusal_of(file), HasSubstr("far more data"));
}

TEST(DamagedImage, AJpegWithTooManyScans) {
  Bytes file = sample_image("jpg");
  const Bytes scan(find_marker(file, 0xda), file.end() - 2);
  for (int scans = 1; scans < 100; ++scans) file.insert(file.end() - 2, scan.begin(), scan.end());
  EXPECT_EQ(refusal_of(file), "");
  file.insert(file.end() - 2, scan.begin(), scan.end());
  EXPECT_THAT(refusal_of(file), HasSubstr("limit of scans"));
}

// Its codes go on past the scan's last bit.
TEST(DamagedImage, AJpegScanThatAMarkerCutsShort) {
  const Bytes file = read_file(TEST_DATA_DIR "/scan-cut-by-a-marker.jpg");
  try {
    EXPECT_EQ(decode_texture(test::media_with(MediaKind::image, {file}), false, kAllDecoders).layout.size,
              (Size{12, 9}));
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), HasSubstr("bad huffman code"));  // Newer versions of stb_image notice it.
  }
}

TEST(DamagedImage, APngThatUnpacksToFarMoreThanItsSize) {
  Bytes file = test::png_of({1024, 1024}, 1, Bytes(1024 * 1024));
  file[22] = 0;
  file[23] = 1;  // one row
  EXPECT_THAT(refusal_of(file), HasSubstr("far more data"));
}

TEST(DamagedImage, AnInterlacedPngIsNotTakenForOne) {
  for (const std::string size : {"8x1", "5x16384", "300x300"}) {
    const test::Words options{"-frames:v", "1", "-flags", "+ildct", "-pix_fmt", "monob"};
    EXPECT_EQ(refusal_of(test::made_by_ffmpeg("testsrc=s=" + size, "png", options)), "") << size;
  }
}

}  // namespace
}  // namespace fragplay::media
