#include "media/picture.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <gmock/gmock.h>
#include <turbojpeg.h>

#include <cstring>

#include "media/formats.h"
#include "media/identify.h"
#include "media/stock.h"
#include "media/texture.h"
#include "profiles.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using test::made_by_ffmpeg;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

TextureData picture_from(const Bytes& file) {
  return decode_texture(test::media_with(MediaKind::image, {file}), false, kAllDecoders);
}

// From 0 to 255 for bytes, and as it is for floats.
Vec4 texel_of(const TextureData& picture, std::size_t index = 0) {
  Vec4 texel{};
  if (picture.layout.format == TexelFormat::rgba8) {
    std::copy_n(&picture.texels.at(4 * index), 4, texel.begin());
  } else {
    std::memcpy(texel.data(), &picture.texels.at(sizeof texel * index), sizeof texel);
  }
  return texel;
}

auto is_about(Vec4 wanted, float within) { return Pointwise(FloatNear(within), wanted); }

Bytes still(const std::string& generator, const std::string& extension, test::Words options = {}) {
  options.insert(options.end(), {"-frames:v", "1"});
  return made_by_ffmpeg(generator, extension, options);
}

// One strip, with these fields besides.
Bytes tiff_of(Size size, int photometric, const Bytes& samples, const Bytes& profile = {}, int orientation = 1) {
  struct Field {
    std::size_t tag, type, count, value;
  };
  constexpr std::size_t kShort = 3, kLong = 4, kBytes = 7, kSamplesAt = 8;
  const std::size_t width = size.width, height = size.height;
  std::vector<Field> fields{{256, kLong, 1, width},
                            {257, kLong, 1, height},
                            {258, kShort, 1, 8},
                            {262, kShort, 1, static_cast<std::size_t>(photometric)},
                            {273, kLong, 1, kSamplesAt},
                            {274, kShort, 1, static_cast<std::size_t>(orientation)},
                            {277, kShort, 1, samples.size() / size.area()},
                            {278, kLong, 1, height},
                            {279, kLong, 1, samples.size()}};
  if (!profile.empty()) fields.push_back({34675, kBytes, profile.size(), kSamplesAt + samples.size()});
  Bytes file{'I', 'I', '*', 0};
  append_little_endian(file, kSamplesAt + samples.size() + profile.size(), 4);
  for (const Bytes* part : {&samples, &profile}) file.insert(file.end(), part->begin(), part->end());
  append_little_endian(file, fields.size(), 2);
  for (const Field& field : fields) {
    append_little_endian(file, field.tag | field.type << 16 | field.count << 32, 8);
    append_little_endian(file, field.value, 4);
  }
  append_little_endian(file, 0, 4);
  return file;
}

// Each channel has one value all over.
Bytes exr_of(Imf::Header header, const std::map<std::string, float>& channels) {
  const Imath::Box2i window = header.dataWindow();
  Imf::FrameBuffer slices;
  std::map<std::string, std::vector<float>> planes;
  for (const auto& [name, value] : channels) {
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    planes[name].assign(Size{window.size().x + 1, window.size().y + 1}.area(), value);
    slices.insert(name, Imf::Slice::Make(Imf::FLOAT, planes[name].data(), window));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header, 0);
    file.setFrameBuffer(slices);
    file.writePixels(window.size().y + 1);
  }
  const std::string bytes = stream.str();
  return {bytes.begin(), bytes.end()};
}

TEST(Picture, SixteenBitsAreKept) {
  for (const char* extension : {"png", "tiff", "pgm"}) {
    const TextureData picture = picture_from(still("nullsrc=s=4x4,format=gray16le,geq=lum=16513", extension));
    EXPECT_THAT(texel_of(picture), is_about({16513 / 65535.F, 16513 / 65535.F, 16513 / 65535.F, 1}, 1e-6F))
        << extension;
  }
}

TEST(Picture, DeepFilesMayBeRedOnlyOrShareACubeWithOthers) {
  const Bytes deep = still("color=white:s=2x2", "png", {"-pix_fmt", "rgb48be"});
  Media red = test::media_with(MediaKind::image, {deep});
  red.red_only = true;
  EXPECT_THAT(texel_of(decode_texture(red, false, kAllDecoders), 3), is_about({1, 0, 0, 1}, 0.01F));
  std::vector<Bytes> faces(6, test::png_of({2, 2}, 1, Bytes(4, 51)));
  faces[2] = deep;
  const TextureData cube = decode_texture(test::media_with(MediaKind::cubemap, faces), false, kAllDecoders);
  for (int face = 0; face < 6; ++face) EXPECT_NEAR(texel_of(cube, 4 * face)[1], face == 2 ? 1 : 0.2, 0.01);
}

TEST(Picture, AnExrKeepsItsValuesInEveryCompressionAndChoiceOfChannels) {
  for (const auto compression :
       {Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION, Imf::PXR24_COMPRESSION, Imf::DWAA_COMPRESSION}) {
    Imf::Header header(8, 8);
    header.compression() = compression;
    EXPECT_THAT(texel_of(picture_from(exr_of(header, {{"R", 8}, {"G", -4}, {"B", 2}, {"A", 0.5F}})), 63),
                is_about({8, -4, 2, 0.5F}, compression == Imf::DWAA_COMPRESSION ? 0.1F : 0));
  }
  EXPECT_EQ(texel_of(picture_from(exr_of({2, 2}, {{"Y", 3}}))), (Vec4{3, 3, 3, 1}));
  EXPECT_EQ(texel_of(picture_from(exr_of({2, 2}, {{"Z", 9}}))), (Vec4{9, 9, 9, 1}));
  EXPECT_EQ(texel_of(picture_from(exr_of({2, 2}, {{"L.AO.R", 1}, {"L.Combined.R", 5}, {"L.Combined.G", 6}}))),
            (Vec4{5, 6, 0, 1}));
}

TEST(Picture, AnExrShowsItsDisplayWindow) {
  const TextureData picture = picture_from(exr_of({3, 2, Imath::Box2i({1, 1}, {7, 5})}, {{"R", 2}}));
  EXPECT_EQ(picture.layout.size, (Size{3, 2}));
  for (int index = 0; index < 6; ++index) EXPECT_EQ(texel_of(picture, index)[0], index >= 4 ? 2 : 0) << index;
}

TEST(Picture, AColourProfileIsFollowedInEveryFormatButNotInAStockFile) {
  const Bytes profile = test::profile_with_red_for_green();
  const Bytes rose{200, 30, 60};
  const Bytes jpeg = test::with_profile(test::jpeg_of({1, 1}, 3, rose), profile);
  const Bytes deep = still("color=0xc81e3c:s=2x2,format=rgb24", "png", {"-pix_fmt", "rgb48be"});
  EXPECT_THAT(texel_of(picture_from(jpeg)), is_about({30, 200, 60, 255}, 3));
  EXPECT_THAT(texel_of(picture_from(tiff_of({1, 1}, 2, rose, profile))), is_about({30, 200, 60, 255}, 1));
  EXPECT_THAT(texel_of(picture_from(test::with_profile(test::png_of({1, 1}, 4, {200, 30, 60, 77}), profile))),
              is_about({30, 200, 60, 77}, 1));
  EXPECT_THAT(texel_of(picture_from(test::with_profile(deep, profile))),
              is_about({30 / 255.F, 200 / 255.F, 60 / 255.F, 1}, 0.01F));

  Media stock = test::media_with(MediaKind::image, {jpeg});
  stock.paths = {find_stock_id("5")->file};
  EXPECT_THAT(texel_of(decode_texture(stock, false, kAllDecoders)), is_about({200, 30, 60, 255}, 3));
}

TEST(Picture, AGreyProfileIsFollowedAndSrgbOrADamagedOneChangesNothing) {
  const Bytes grey = test::png_of({1, 1}, 2, {55, 99});
  EXPECT_THAT(texel_of(picture_from(test::with_profile(grey, test::linear_grey_profile()))),
              is_about({128, 128, 128, 99}, 1));
  const Bytes colours = still("testsrc=s=64x64", "png");
  for (const Bytes& profile : {test::srgb_profile(), Bytes(300, 7), test::linear_grey_profile()}) {
    EXPECT_TRUE(picture_from(test::with_profile(colours, profile)).texels == picture_from(colours).texels);
  }
}

TEST(Picture, InksGoThroughTheirProfile) {
  const Bytes profile = test::profile_whose_cyan_is({30, 200, 60});
  Bytes inverted;
  for (int pixel = 0; pixel < 64; ++pixel) inverted.insert(inverted.end(), {0, 255, 255, 255});
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  unsigned long length = 2 * tjBufSize(8, 8, TJSAMP_444);
  Bytes jpeg(length);
  std::uint8_t* start = jpeg.data();
  ASSERT_EQ(tjCompress2(encoder.get(), inverted.data(), 8, 0, 8, TJPF_CMYK, &start, &length, TJSAMP_444, 100,
                        TJFLAG_NOREALLOC),
            0);
  jpeg.resize(length);
  EXPECT_THAT(texel_of(picture_from(test::with_profile(jpeg, profile))), is_about({30, 200, 60, 255}, 4));
  EXPECT_THAT(texel_of(picture_from(jpeg)), is_about({0, 255, 255, 255}, 4));
  EXPECT_THAT(texel_of(picture_from(tiff_of({1, 1}, 5, {255, 0, 0, 0}, profile))), is_about({30, 200, 60, 255}, 2));
}

TEST(Picture, WhatFfmpegDecodesKeepsItsAlphaAndIsTurnedUpright) {
  for (const std::string extension : {"webp", "tiff", "qoi"}) {
    const Bytes file = still("color=0x1ec83c@0.4:s=8x8,format=rgba", extension,
                             extension == "webp" ? test::Words{"-lossless", "1"} : test::Words());
    EXPECT_EQ(texel_of(picture_from(file)), (Vec4{30, 200, 60, 102})) << extension;
  }
  const TextureData turned = picture_from(tiff_of({2, 1}, 1, {10, 20}, {}, 8));
  EXPECT_EQ(turned.layout.size, (Size{1, 2}));
  EXPECT_EQ(texel_of(turned)[0], 20);
}

TEST(Picture, OneThatIsCutShortIsAnErrorInEveryFormat) {
  const std::string noise = "nullsrc=s=64x64,geq=random(1)*255:128:128";
  std::map<std::string, Bytes> files{{"animation", made_by_ffmpeg(noise + ",trim=end_frame=3", "gif")}};
  for (const char* extension : {"gif", "webp", "tiff", "exr", "ppm", "qoi", "jp2", "sgi", "pcx", "dpx"})
    files[extension] = still(noise, extension);
  for (auto& [name, file] : files) {
    EXPECT_EQ(picture_from(file).layout.size, (Size{64, 64})) << name;
    file.resize(file.size() * 3 / 4);
    EXPECT_NE(kind_by_content(file), MediaKind::video) << name;
    EXPECT_THAT([&cut = file] { picture_from(cut); },
                testing::ThrowsMessage<Error>(HasSubstr("file0: cannot be decoded")))
        << name;
  }
}

TEST(Identify, AFileIsToldByItsContent) {
  const std::string film = "testsrc=s=32x32:d=0.2";
  for (const char* extension : {"gif", "apng", "ts", "mpg", "mp4", "flv"}) {
    EXPECT_EQ(kind_by_content(made_by_ffmpeg(film, extension)), MediaKind::video) << extension;
  }
  for (const char* extension : {"gif", "png", "webp", "tiff", "exr", "ppm", "mkv"}) {
    EXPECT_EQ(kind_by_content(still(film, extension)), MediaKind::image) << extension;
  }
  for (const char* extension : {"aiff", "au", "ac3", "webm", "mp3", "wav"}) {
    EXPECT_EQ(kind_by_content(made_by_ffmpeg("sine=d=0.2", extension)), MediaKind::music) << extension;
  }
  const Bytes song_with_cover =
      made_by_ffmpeg("sine=d=0.2[out0];color=s=8x8:d=0.04[out1]", "flac", {"-disposition:v", "attached_pic"});
  EXPECT_EQ(kind_by_content(song_with_cover), MediaKind::music);
  EXPECT_EQ(kind_by_content(Bytes(100, 'x')), std::nullopt);
}

}  // namespace
}  // namespace fragplay::media
