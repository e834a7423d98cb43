#include "render_fixture.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Masters : public Render {
 protected:
  // RGBA, top row first.
  [[nodiscard]] std::vector<std::uint8_t> bytes_in(const std::string& name) const {
    return decoded<std::uint8_t>(name,
                                 {"-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgba"});
  }
};

TEST_P(RenderOnEach, AlphaIsTheShadersOnlyWhenAskedForAndClearWhereItDiscards) {
  write_image_pass("if (p.x > 1.) discard; o = vec4(1, .2, 0, .4);");
  EXPECT_THAT(render("-", {"--size", "2x1"}), ElementsAre(255, 51, 0, 255, 0, 0, 0, 255));
  EXPECT_THAT(render("-", {"--size", "2x1", "--alpha"}), ElementsAre(255, 51, 0, 102, 0, 0, 0, 0));
}

TEST_F(Masters, ABundleKeepsTheAlphaAndAFadeWeighsByIt) {
  write_pass("a.glsl", "o = vec4(1, 0, 0, 0);");
  write_pass("b.glsl", "o = vec4(0, 0, 1, 1);");
  source_.write("fragplay.toml",
                "[[scene]]\nsource = 'a.glsl'\nlength = 1\n[[scene]]\nsource = 'b.glsl'\nlength = 1\nfade = 1");
  ASSERT_EQ(run_fragplay({"pack", source_.path(), "-o", out_.path("x.fplay")}).status, 0);
  EXPECT_THAT(
      run_fragplay({"render", out_.path("x.fplay"), "--size", "1x1", "--time", "1.2", "--alpha", "-o", "-"}).out,
      ElementsAre(0, 0, 255, 51));
}

TEST_F(Masters, EveryFormatWithAlphaKeepsItStraight) {
  write_image_pass("o = vec4(.8, .4, .2, p.y > 8. ? .6 : 1.);");
  for (const std::string name : {"x.png", "x.webp", "x.mov", "x.mkv", "x.exr"}) {
    render(name, {"--size", "16x16", "--frames", "1", "--alpha"});
    const std::vector<std::uint8_t> rgba = bytes_in(name);
    ASSERT_EQ(rgba.size(), 4U * 16 * 16) << name;
    for (int part = 0; part < 4; ++part) EXPECT_NEAR(rgba[part], (std::array{204, 102, 51, 153}[part]), 3) << name;
    EXPECT_EQ(rgba.back(), 255) << name;
  }
  render("x.webm", {"--size", "16x16", "--frames", "1", "--alpha"});
  EXPECT_THAT(probe("x.webm"), testing::AnyOf(HasSubstr("alpha_mode=1"), HasSubstr("ALPHA_MODE=1")));
}

TEST_F(Masters, LosslessFilesHaveEveryBit) {
  write_image_pass("o.rgb = fract(p.xyx * vec3(.37, .11, .73));");
  const std::string raw = render("-", {"--size", "17x9"});
  for (const auto& [name, option] : {std::pair{"x.mkv", "--bits=8"}, {"x.webp", "--quality=100"}}) {
    render(name, {"--size", "17x9", "--frames", "1", option});
    EXPECT_EQ(text_of(bytes_in(name)), raw) << name;
  }
  write_image_pass("o.rgb = vec3(12345. / 65535., p.x > 1. ? 9. : -9., sqrt(-p.x));");
  for (const char* name : {"x.png", "x.mkv"}) {
    render(name, {"--size", "2x1", "--frames", "1", "--bits", "16"});
    EXPECT_THAT(decoded<std::uint16_t>(name, {"-f", "rawvideo", "-pix_fmt", "rgb48le"}),
                ElementsAre(12345, 0, 0, 12345, 65535, 0))
        << name;
  }
}

TEST_F(Masters, TenBitsShowStepsThatEightCannot) {
  write_image_pass("o.rgb = vec3(100. + floor(p.x / 64.) * .3) / 255.;");  // all round to 100 or 101
  for (const std::string name : {"x.mp4", "x.webm", "x.mov"}) {
    render(name, {"--size", "256x64", "--frames", "1", "--bits", "10", "--quality", "100", "--fps", "30000/1001"});
    EXPECT_THAT(probe(name), AllOf(HasSubstr("p10le"), HasSubstr("color_space=bt709"))) << name;
    const auto luma = decoded<std::uint16_t>(name, {"-f", "rawvideo"});
    ASSERT_GT(luma.size(), 256U);
    EXPECT_EQ(std::set({luma[32], luma[96], luma[160], luma[224]}).size(), 4U) << name;
  }
}

TEST_F(Masters, DeepPicturesClampEachSampleAndExrDoesNot) {
  write_image_pass("o.r = p.x > .5 ? 9. : 0.;");
  render("x.png", {"--size", "1x1", "--supersample", "2", "--bits", "16"});
  EXPECT_THAT(decoded<std::uint16_t>("x.png", {"-f", "rawvideo", "-pix_fmt", "rgb48le"}), ElementsAre(32768, 0, 0));
  render("x.exr", {"--size", "1x1", "--supersample", "2"});
  EXPECT_THAT(decoded<float>("x.exr", {"-f", "rawvideo", "-pix_fmt", "gbrpf32le"}), ElementsAre(0, 0, 4.5));
}

TEST_F(Masters, MoreQualityTakesMoreBytes) {
  write_image_pass("o.rgb = fract(sin(p.xyx * p.yxx + iTime) * 99.);");
  for (const std::string name : {"x.jpg", "x.webp", "x.mp4", "x.webm", "x.mov"}) {
    std::vector<std::size_t> sizes;
    for (const char* quality : {"10", "90"}) {
      render(name, {"--size", "128x64", "--frames", "2", "--quality", quality});
      sizes.push_back(out_.read(name).size());
    }
    EXPECT_GT(sizes[1], sizes[0] * 3 / 2) << name;
  }
}

TEST_F(Masters, FfmpegsOwnOptionsWinAndItsFiltersJoinOurs) {
  write_image_pass("o.rgb = vec3(p.y > 24.);");
  render("x.mp4", {"--size", "64x48", "--frames", "3", "--fps", "30000/1001", "--ffmpeg",
                   "-pix_fmt yuv444p -metadata \"comment=two words\"", "--ffmpeg", "-vf crop=32:24:0:0"});
  EXPECT_THAT(probe("x.mp4"), AllOf(HasSubstr("pix_fmt=yuv444p"), HasSubstr("comment=two words"), HasSubstr("width=32"),
                                    HasSubstr("r_frame_rate=30000/1001")));
  EXPECT_THAT(bytes_in("x.mp4"), testing::Each(testing::Gt(250))) << "the top half";
  EXPECT_THAT(refusal("y.mp4", {"--frames", "1", "--ffmpeg", "-no_such_option 1"}, 1), HasSubstr("no_such_option"));
  EXPECT_THAT(outputs(), ElementsAre("x.mp4"));
}

TEST_F(Masters, AWidthWithoutItsZeroNumbersFilesToo) {
  write_image_pass("o.r = p.y > 4. ? 1. : 0.;");
  render("f%3d.jpg", {"--size", "8x8", "--frames", "2"});
  EXPECT_THAT(outputs(), ElementsAre("f000.jpg", "f001.jpg"));
  EXPECT_NEAR(static_cast<std::uint8_t>(pixels_of("f001.jpg")[0]), 255, 6);
}

TEST_F(Masters, WhatAFormatLacksIsRefused) {
  write_image_pass("");
  const std::pair<const char*, Words> cases[] = {{"x.mp4", {"--alpha"}},          {"x.jpg", {"--alpha"}},
                                                 {"x.png", {"--quality", "5"}},   {"x.png", {"--bits", "10"}},
                                                 {"x.png", {"--ffmpeg", "-y"}},   {"x.mov", {"--draft", "0.5"}},
                                                 {"x.png", {"--shutter", "0.5"}}, {"x.png", {"--fps", "1/0"}}};
  for (const auto& [name, options] : cases) EXPECT_THAT(refusal(name, options, 2), HasSubstr(options.front()));
}

}  // namespace
}  // namespace fragplay::test
