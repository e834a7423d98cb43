#include <tinyexr.h>

#include "export/image_sinks.h"
#include "render_fixture.h"
#include "support/regex.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;

INSTANTIATE_TEST_SUITE_P(, RenderOnEach, testing::Values("cpu", "vulkan"),
                         [](const auto& backend) { return std::string(backend.param); });

// What kCoordinates draws: RGBA8, top row first.
const std::string kCoordinates = "ivec2 at = ivec2(p); o.rgb = vec3(at.x % 251, at.y % 241, iFrame) / 255.;";
std::string coordinates_picture(Size size, int frame) {
  std::string pixels;
  for (int y = size.height - 1; y >= 0; --y) {
    for (int x = 0; x < size.width; ++x) {
      for (const int value : {x % 251, y % 241, frame, 255}) pixels += static_cast<char>(value);
    }
  }
  return pixels;
}

TEST_P(RenderOnEach, WritesRawFramesOnePngOrNumberedPngsTopRowFirst) {
  write_image_pass(kCoordinates);
  const Size size{3, 1100};  // more rows than one writev() takes
  const Words options{"--size", "3x1100", "--duration", "0.3", "--fps", "10"};
  EXPECT_TRUE(render("-", options) ==
              coordinates_picture(size, 0) + coordinates_picture(size, 1) + coordinates_picture(size, 2));
  render("100%.PNG", options);
  render("f%03d.png", options);
  EXPECT_THAT(outputs(), ElementsAre("100%.PNG", "f000.png", "f001.png", "f002.png"));
  EXPECT_TRUE(pixels_of("100%.PNG") == coordinates_picture(size, 2));
  EXPECT_TRUE(pixels_of("f001.png") == coordinates_picture(size, 1));
}

TEST_P(RenderOnEach, TilesJoinWithoutASeamAndEachKeepsWhatItDiscards) {
  write_image_pass("if (iFrame > 0) discard;" + kCoordinates);
  EXPECT_TRUE(render("-", {"--size", "6200x3", "--range", "1:1"}) == coordinates_picture({6200, 3}, 0));
  write_image_pass(kCoordinates + "o.b *= dFdy(p.y);");
  EXPECT_TRUE(render("-", {"--size", "2x16384", "--range", "5:5"}) == coordinates_picture({2, 16384}, 5));
}

TEST_P(RenderOnEach, SupersamplingAveragesWithinEachPixel) {
  write_image_pass("o.rgb = vec3(fract(p.x) < 0.3, fract(p.y), floor(p.x) / (iResolution.x - 1.));");
  const std::string pixels = render("-", {"--size", "256x1", "--supersample", "12"});
  ASSERT_EQ(pixels.size(), 4U * 256);
  for (int x = 0; x < 256; ++x) {
    EXPECT_EQ(static_cast<std::uint8_t>(pixels[4 * x]), 85);
    EXPECT_NEAR(static_cast<std::uint8_t>(pixels[4 * x + 1]), 127.5, 0.5);
    EXPECT_EQ(static_cast<std::uint8_t>(pixels[4 * x + 2]), x);
  }
}

TEST_F(Render, ADraftIsOfTheInterpreterAndTheSameInAnyRange) {
  write_image_pass("o.rgb = vec3(sin(p * p * .01 + iTime), p.x < 40.);");
  backend_.clear();
  const std::string draft = render("-", {"--size", "90x50", "--frames", "3", "--draft", "0.2"});
  const std::string last = render("-", {"--size", "90x50", "--range", "2:2", "--draft", "0.2"});
  const std::string whole = render("-", {"--size", "90x50", "--range", "2:2", "--backend", "cpu"});
  ASSERT_EQ(last.size(), whole.size());
  EXPECT_TRUE(draft.ends_with(last));
  EXPECT_TRUE(last != whole);
  EXPECT_TRUE(render("-", {"--size", "90x50", "--range", "2:2", "--draft", "1"}) == whole);
}

TEST_P(RenderOnEach, ExrHoldsTheFloatsUnclamped) {
  write_image_pass("o.rgb = vec3(-0.25, 1000.0625 + p.x, p.y);");
  for (const int width : {1, 50}) {
    render("x.exr", {"--size", std::to_string(width) + "x17", "--supersample", "2"});
    float* rgba = nullptr;
    Size size;
    ASSERT_EQ(LoadEXR(&rgba, &size.width, &size.height, out_.path("x.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    const std::unique_ptr<float, decltype(&std::free)> owner(rgba, &std::free);
    ASSERT_EQ(size, (Size{width, 17}));
    for (int pixel = 0; pixel < width * 17; ++pixel) {
      const int row = pixel / width;
      ASSERT_THAT(std::span(rgba + 4 * pixel, 3), ElementsAre(-0.25, 1000.5625 + pixel % width, 16.5 - row));
    }
  }
}

TEST_P(RenderOnEach, RangesSpreadByGnuParallelEqualAWholeRun) {
  write_pass("trail.glsl", "o = 0.9 * texelFetch(iChannel0, ivec2(p), 0) + 0.1 * sin(iTime * p.xyxy);");
  image_inputs_ = "channel0 = { buffer = 'trail' }";
  write_image_pass("o = abs(texelFetch(iChannel0, ivec2(p), 0));",
                   "[[pass]]\nbuffer = 'trail'\ncode = 'trail.glsl'\n" + image_inputs_);
  render("whole%d.png", {"--size", "32x16", "--time", "3", "--frames", "7"});

  Words spread{"parallel", "--quote"};
  for (const std::string& word : command(
           "part%d.png", {"--size", "32x16", "--time", "3", "--frames", "7", "--range", "{}", ":::", "0:3", "4:7"})) {
    spread.push_back(word);
  }
  const Outcome outcome = run(spread, {"PARALLEL_HOME=.", "XDG_CACHE_HOME=.", "XDG_CONFIG_HOME=."}, source_.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outputs().size(), 14U);
  for (int frame = 0; frame < 7; ++frame) {
    const std::string name = std::to_string(frame) + ".png";
    EXPECT_TRUE(out_.read("part" + name) == out_.read("whole" + name)) << frame;
  }
  EXPECT_NE(out_.read("part5.png"), out_.read("part6.png"));
}

TEST_F(Render, ARangeReplaysNothingWhereNoStateCarriesOver) {
  write_image_pass("while (iFrame < 900000) o.r += sin(o.r + p.x); o = vec4(1);");
  render("%d.png", {"--size", "4x4", "--range", "900000:900001", "--timeout", "5"});
  EXPECT_THAT(outputs(), ElementsAre("900000.png", "900001.png"));
}

TEST_F(Render, PngKeepsEveryByteOfANoisyPicture) {
  write_image_pass("o.rgb = fract(sin(dot(p, vec2(12.3, 45.6)) + vec3(0, 1, 2)) * 5000.);");
  render("x.png", {"--size", "97x61"});
  EXPECT_TRUE(pixels_of("x.png") == render("-", {"--size", "97x61"}));
}

TEST_F(Render, BenchTimesEachPass) {
  write_pass("a.glsl", "o = vec4(iTime);");
  write_image_pass("", "[[pass]]\nbuffer = 'Smoke'\ncode = 'a.glsl'");
  const Words bench{"bench", source_.path(), "--backend", "cpu", "--size", "64x32", "--frames", "4"};
  EXPECT_THAT(run_fragplay(bench).out,
              test::has_match("at 64 x 32.*first frame.*median of 4.*Smoke +[0-9.]+ ms.*Image +[0-9.]+ ms"));
  Words json = bench;
  json.emplace_back("--json");
  EXPECT_THAT(run_fragplay(json).out, test::has_match(R"("frame_ms": [0-9].*"name": "Smoke",[[:space:]]*"ms": [0-9])"));
}

TEST(NumberedPaths, OnlyTheFilesOwnNameIsAPattern) {
  EXPECT_EQ(NumberedPath::parse("a%d/5%-%04d%s.png").value().with(12), "a%d/5%-0012%s.png");
  EXPECT_EQ(NumberedPath::parse("%02d.png").value().with(123), "123.png");
  for (const char* plain : {"a%d/x.png", "my%20demo.png", "x%", "x%04"}) {
    EXPECT_FALSE(NumberedPath::parse(plain)) << plain;
  }
}

}  // namespace
}  // namespace fragplay::test
