#include "media/texture.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.h"
#include "media/stock.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using test::media_with;
using test::png_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TextureData substitute_for(const std::string& name, MediaState state = MediaState::stand_in) {
  Media media = media_of(*std::ranges::find(stock_media(), name, &Stock::name));
  media.state = state;
  return decode_texture(media, false, kAllDecoders);
}

int level_at(const TextureData& texture, int x, int y, int channel) {
  const auto [width, height] = texture.layout.size;
  return texture
      .texels[((y + height) % height * width + (x + width) % width) * texel_bytes(texture.layout.format) + channel];
}

Bytes volume_file(std::uint8_t side, std::uint8_t channels, std::uint8_t format, ByteView texels) {
  Bytes file{'B', 'I', 'N', 0, 1, 0, 0, 0, 1, 0, 0, 0, side, 0, 0, 0, channels, 0, format, 0};
  for (const std::uint8_t byte : texels) file.push_back(byte);
  return file;
}

TEST(Texture, FlipPutsTheBottomRowFirstAndAlphaStaysStraight) {
  const Media media = media_with(MediaKind::image, {png_of({1, 2}, 4, {1, 2, 3, 0, 5, 6, 7, 8})});
  EXPECT_THAT(decode_texture(media, false, kAllDecoders).texels, ElementsAre(1, 2, 3, 0, 5, 6, 7, 8));
  EXPECT_THAT(decode_texture(media, true, kAllDecoders).texels, ElementsAre(5, 6, 7, 8, 1, 2, 3, 0));
}

TEST(Texture, AGreyFileIsGreyUnlessItIsRedOnly) {
  Media media = media_with(MediaKind::image, {png_of({1, 1}, 1, {9})});
  EXPECT_THAT(decode_texture(media, false, kAllDecoders).texels, ElementsAre(9, 9, 9, 255));
  media.red_only = true;
  EXPECT_EQ(decode_texture(media, false, kAllDecoders).layout.format, TexelFormat::r8);
  EXPECT_THAT(decode_texture(media, false, kAllDecoders).texels, ElementsAre(9));
}

TEST(Texture, APhotographIsTurnedAsItsCameraSays) {
  Bytes texels(32 * 16);
  for (int y = 0; y < 8; ++y) std::fill_n(&texels[32 * y], 8, 255);  // the top left corner, as stored
  const Bytes plain = test::jpeg_of({32, 16}, 1, texels);
  const std::array<std::array<int, 2>, 8> corners{
      {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}, {0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  for (std::uint8_t orientation = 1; orientation <= 8; ++orientation) {
    Bytes file = plain;
    file.insert(file.begin() + 2, {0xff, 0xe1, 0, 30, 'E', 'x',  'i', 'f', 0, 0, 'M', 'M', 0, 42,          0, 0,
                                   0,    8,    0, 1,  1,   0x12, 0,   3,   0, 0, 0,   1,   0, orientation, 0, 0});
    const TextureData texture = decode_texture(media_with(MediaKind::image, {file}), false, kAllDecoders);
    EXPECT_EQ(texture.layout.size.width, orientation < 5 ? 32 : 16);
    EXPECT_GT(level_at(texture, corners[orientation - 1][0], corners[orientation - 1][1], 0), 250) << int{orientation};
  }
}

TEST(Texture, AFlippedCubemapTradesItsTopAndBottom) {
  std::vector<Bytes> faces;
  for (const std::uint8_t face : {0, 1, 2, 3, 4, 5}) faces.push_back(png_of({2, 2}, 1, {face, face, 9, 9}));
  Media media = media_with(MediaKind::cubemap, faces);
  media.red_only = true;
  const TextureData cube = decode_texture(media, true, kAllDecoders);
  EXPECT_EQ(cube.layout, (TextureLayout{TextureShape::cube, TexelFormat::r8, {2, 2}, 6}));
  EXPECT_THAT(cube.texels, ElementsAre(9, 9, 0, 0, 9, 9, 1, 1, 9, 9, 3, 3, 9, 9, 2, 2, 9, 9, 4, 4, 9, 9, 5, 5));

  media.files[4] = png_of({1, 1}, 1, {0});
  EXPECT_THAT([&] { (void)decode_texture(media, false, kAllDecoders); },
              ThrowsMessage<Error>(HasSubstr("file4: does not fit")));
}

TEST(Texture, VolumesOfEachFormatDecodeAndAreNeverFlipped) {
  const auto decoded = [](const Bytes& file) {
    return decode_texture(media_with(MediaKind::volume, {file}), true, kAllDecoders);
  };
  const TextureData grey = decoded(volume_file(2, 1, 0, Bytes{1, 2}));
  EXPECT_EQ(grey.layout, (TextureLayout{TextureShape::volume, TexelFormat::r8, {1, 1}, 2}));
  EXPECT_THAT(grey.texels, ElementsAre(1, 2));
  EXPECT_THAT(decoded(volume_file(2, 2, 0, Bytes{1, 2, 3, 4})).texels, ElementsAre(1, 2, 0, 255, 3, 4, 0, 255));
  const Vec4 expected{-2.5, 0, 0, 1};
  EXPECT_THAT(decoded(volume_file(1, 1, 10, bytes_of(expected).first(4))).texels,
              testing::ElementsAreArray(bytes_of(expected)));
  EXPECT_THAT([&] { decoded(volume_file(3, 1, 0, Bytes{1, 2})); }, ThrowsMessage<Error>(HasSubstr("cut short")));
}

TEST(Texture, BadImagesAreRefusedByName) {
  const auto decoding = [](const Bytes& file) {
    return [file] { (void)decode_texture(media_with(MediaKind::image, {file}), false, kAllDecoders); };
  };
  Bytes file = png_of({8, 8}, 1, Bytes(64));
  for (const Bytes& bad : {Bytes(), Bytes(file.data(), file.data() + 45), Bytes(100, '<')}) {
    EXPECT_THAT(decoding(bad), ThrowsMessage<Error>(HasSubstr("file0: cannot be decoded")));
  }
  file[17] = 1;  // 65,544 texels wide
  EXPECT_THAT(decoding(file), ThrowsMessage<Error>(AllOf(HasSubstr("65544 x 8"), HasSubstr("16384"))));
}

TEST(Substitute, ABlankIsOpaqueBlackAtTheStockSize) {
  const TextureData wood = substitute_for("Wood", MediaState::blank);
  EXPECT_EQ(wood.layout.size, (Size{1024, 1024}));
  EXPECT_THAT(ByteView(wood.texels).last(4), ElementsAre(0, 0, 0, 255));
  EXPECT_EQ(substitute_for("Commercial", MediaState::blank).layout.size, (Size{640, 360}));
  const TextureData silence = substitute_for("Experiment", MediaState::blank);
  EXPECT_EQ(level_at(silence, 511, 0, 0), 0);
  EXPECT_EQ(level_at(silence, 0, 1, 0), 128);
}

TEST(Substitute, EveryStandInHasTheStockShapeAndAPicture) {
  for (const Stock& stock : stock_media()) {
    if (stock.look == Look::motion) continue;
    const TextureData texture = substitute_for(stock.name);
    EXPECT_EQ(texture.layout.size, stock.size) << stock.name;
    EXPECT_EQ(texture.layout.format == TexelFormat::r8, stock.channels == 1) << stock.name;
    ASSERT_EQ(texture.texels.size(), texture.layout.byte_count()) << stock.name;
    std::set<int> reds;
    for (int i = 0; i < 2000; ++i) reds.insert(level_at(texture, i * 7, i / 3, 0));
    EXPECT_GE(reds.size(), 3U) << stock.name;
  }
}

TEST(Substitute, NoiseHasTheShiftThatShadersRelyOn) {
  const TextureData noise = substitute_for("RGBA Noise Medium");
  for (int i = 0; i < 256 * 256; ++i) {
    ASSERT_EQ(level_at(noise, i % 256, i / 256, 1), level_at(noise, i % 256 - 37, i / 256 - 17, 0));
    ASSERT_EQ(level_at(noise, i % 256, i / 256, 3), level_at(noise, i % 256 - 37, i / 256 - 17, 2));
  }
}

TEST(Substitute, BlueNoiseHasLessThanHalfTheClumpingOfWhite) {
  const auto clumping = [](const TextureData& noise) {
    double sum = 0;
    for (int patch = 0; patch < 400; ++patch) {
      double mean = -127.5;
      for (int i = 0; i < 64; ++i) mean += level_at(noise, patch % 20 * 8 + i % 8, patch / 20 * 8 + i / 8, 0) / 64.0;
      sum += mean * mean;
    }
    return std::sqrt(sum);
  };
  EXPECT_LT(clumping(substitute_for("Blue Noise")), 0.5 * clumping(substitute_for("Gray Noise Medium")));
}

TEST(Substitute, BayerIsTheOrderedDitherMatrix) {
  Bytes order = substitute_for("Bayer").texels;
  for (std::uint8_t& level : order) level /= 4;
  EXPECT_THAT(ByteView(order).first(10), ElementsAre(0, 32, 8, 40, 2, 34, 10, 42, 48, 16));
  EXPECT_EQ(std::set(order.begin(), order.end()).size(), 64U);
}

TEST(Substitute, TheFontIsADistanceField) {
  const TextureData font = substitute_for("Font 1");
  const auto in_bar = [&](int x, int channel) {
    return level_at(font, '|' % 16 * 64 + x, '|' / 16 * 64 + 32, channel);
  };
  EXPECT_EQ(in_bar(32, 0), 255);
  EXPECT_LT(in_bar(32, 3), 127);
  EXPECT_EQ(in_bar(44, 0), 0);
  EXPECT_NEAR(in_bar(60, 3) - in_bar(44, 3), 255 * 16 / 64.0, 1);
  EXPECT_GE(in_bar(50, 1), 254);
  EXPECT_LE(in_bar(10, 1), 1);
  EXPECT_NEAR(in_bar(50, 2), 128, 1);
}

}  // namespace
}  // namespace fragplay::media
