#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "media/decoders.h"
#include "media/feed.h"
#include "media/reel.h"
#include "samples.h"

namespace fragplay::media {
namespace {

using test::made_by_ffmpeg;
using test::Words;

std::unique_ptr<Feed> video_of(const Bytes& file) {
  return open_feed(test::media_with(MediaKind::video, {file}), {}, kAllDecoders);
}

std::array<float, 4> first_texel(const Bytes& file) {
  const auto video = video_of(file);
  video->seek(0);
  std::array<float, 4> texel{};
  std::copy_n(video->texture().texels.begin(), 4, texel.begin());
  return texel;
}

auto is_close_to(std::array<float, 4> wanted, float within) {
  return testing::Pointwise(testing::FloatNear(within), wanted);
}

TEST(Video, ShowsEveryFrameOfAVariableRate) {
  // Frame n is at n / 60 s and has the level n % 256. Two are kept from the first 8 s, then a second's worth.
  const auto video = video_of(
      made_by_ffmpeg("nullsrc=s=16x16:r=60:d=9,format=gray,geq=lum=mod(N\\,256),select=gte(t\\,8)+eq(n\\,0)+eq(n\\,30)",
                     "mkv", {"-fps_mode", "vfr", "-c:v", "ffv1"}));
  const auto level_at = [&](int frame) {
    video->seek(frame / 60.0);
    return video->texture().texels[0];
  };
  EXPECT_EQ(level_at(479), 30);
  for (int frame = 480; frame < 540; ++frame) EXPECT_EQ(level_at(frame), frame % 256);
  EXPECT_EQ(level_at(540 + 29), 0);
  EXPECT_EQ(level_at(540 + 30), 30);
}

TEST(Video, AJumpGivesWhatPlayingGivesInEveryContainer) {
  for (const auto& [extension, options] :
       std::vector<std::pair<std::string, Words>>{{"gif", {}},
                                                  {"apng", {}},
                                                  {"mpg", {"-g", "90", "-bf", "2"}},
                                                  {"ts", {"-c:v", "libx264", "-crf", "10"}},
                                                  {"avi", {"-bf", "2"}}}) {
    SCOPED_TRACE(extension);
    const Bytes file = made_by_ffmpeg("testsrc=s=64x48:r=25:d=7,noise=alls=20:allf=t", extension, options);
    const auto played = video_of(file);
    const auto jumped = video_of(file);
    std::set<Bytes> seen;
    for (int frame = 0; frame < 175; ++frame) {
      played->seek(frame / 25.0);
      seen.insert(played->texture().texels);
      if (frame != 95 && frame != 170) continue;
      jumped->seek(frame / 25.0);
      EXPECT_TRUE(jumped->texture().texels == played->texture().texels) << frame;
    }
    EXPECT_EQ(seen.size(), 175U);
  }
}

TEST(Video, KeepsItsAlpha) {
  for (const auto& [extension, codec] : {std::pair{"webm", "libvpx-vp9"}, {"webm", "libvpx"}, {"mov", "prores_ks"}}) {
    const Bytes file = made_by_ffmpeg("color=red@0.25:s=32x32:d=0.1,format=yuva420p", extension,
                                      {"-c:v", codec, "-auto-alt-ref", "0"});
    EXPECT_THAT(first_texel(file), is_close_to({255, 0, 0, 63}, 3)) << codec;
  }
}

TEST(Video, WithNoTagTheMatrixFollowsTheSize) {
  for (const auto& [size, matrix, tag] : {std::array{"1280x720", "bt709", "unknown"},
                                          {"720x1280", "bt709", "unknown"},
                                          {"720x576", "bt601", "unknown"},
                                          {"1280x720", "bt601", "bt470bg"},
                                          {"64x36", "bt709", "bt709"}}) {
    const std::string generator = std::string("color=0x1ec83c:d=0.04:s=") + size +
                                  ",format=rgb24,scale=out_color_matrix=" + matrix +
                                  ",format=yuv420p,setparams=colorspace=" + tag;
    EXPECT_THAT(first_texel(made_by_ffmpeg(generator, "mp4", {"-colorspace", tag})), is_close_to({30, 200, 60, 255}, 4))
        << size << " " << tag;
  }
}

TEST(Video, HdrKeepsItsMiddleTonesAndItsHighlightsApart) {
  for (const std::string transfer : {"smpte2084", "arib-std-b67"}) {
    const auto in_hdr = [&](const std::string& colour, const std::string& white_nits) {
      return first_texel(made_by_ffmpeg(
          fmt::format("color={}:s=32x32:d=0.04,format=rgb24,zscale=tin=iec61966-2-1:pin=bt709:min=gbr:p=bt2020:"
                      "m=bt2020nc:r=tv:t={}:npl={},format=yuv420p10le",
                      colour, transfer, white_nits),
          "mov", {"-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc"}));
    };
    EXPECT_THAT(in_hdr("0x50a03c", "203"), is_close_to({80, 160, 60, 255}, 4)) << transfer;
    const float white = in_hdr("white", "203")[1];
    EXPECT_GT(white, 220) << transfer;
    EXPECT_GT(in_hdr("white", "600")[1], white + 10) << transfer;
  }
}

TEST(Reel, ShowsItsPicturesInTurnAndRefusesDamage) {
  Bytes reel = empty_reel(0.5);
  append_to_reel(reel, 0, test::png_of({1, 1}, 1, {10}));
  append_to_reel(reel, 333, test::png_of({1, 1}, 1, {20}));
  const auto video = video_of(reel);
  for (const auto& [seconds, level] : {std::pair{0.33, 10}, {1 / 3.0, 20}, {0.5, 10}, {100.9, 20}}) {
    video->seek(seconds);
    EXPECT_EQ(video->texture().texels[0], level) << seconds;
  }
  append_to_reel(reel, 400, test::png_of({2, 1}, 1, {30, 30}));
  EXPECT_THROW(video_of(reel)->seek(0.45), Error);
  reel.pop_back();
  EXPECT_THAT([&] { video_of(reel); }, testing::ThrowsMessage<Error>(testing::HasSubstr("file0: is a damaged video")));
}

}  // namespace
}  // namespace fragplay::media
