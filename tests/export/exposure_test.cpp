#include "render_fixture.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Exposures : public Render {
 protected:
  // The Image pass shows a buffer with this body, which reads itself if it will.
  void write_buffer(const std::string& body, const std::string& image) {
    write_pass("buffer.glsl", body);
    image_inputs_ = "channel0 = { buffer = 'A' }";
    write_image_pass("vec4 a = texelFetch(iChannel0, ivec2(p), 0);" + image,
                     "[[pass]]\nbuffer = 'A'\ncode = 'buffer.glsl'\nchannel0 = { buffer = 'A' }");
  }
};

TEST_P(RenderOnEach, MotionBlurIsTheMeanOfMomentsWithinTheShutter) {
  write_image_pass("o.rgb = vec3(iTime * 80. / 255., iTime > 1.2, 9. * float(iTime > 1.3));");
  const Words options{"--size", "1x1", "--fps", "1", "--time", "1", "--motion-blur", "4"};
  EXPECT_THAT(render("-", options), ElementsAre(95, 128, 64, 255));
  Words open = options;
  open.insert(open.end(), {"--shutter", "1", "--supersample", "2"});
  EXPECT_THAT(render("-", open), ElementsAre(110, 191, 128, 255));
}

TEST_F(Exposures, BlurReachesBuffersButDoesNotHurryASimulation) {
  const Words options{"--size", "1x1", "--fps", "1", "--frames", "2", "--motion-blur", "2", "--shutter", "1"};
  write_buffer("o.r = iTime;", "o.r = a.r * 40. / 255.;");
  EXPECT_THAT(render("-", options), ElementsAre(10, 0, 0, 255, 50, 0, 0, 255));
  write_buffer("o = texelFetch(iChannel0, ivec2(p), 0) + 1.;", "o.rg = vec2(a.r, iTime * 40.) / 255.;");
  EXPECT_THAT(render("-", options), ElementsAre(1, 10, 0, 255, 2, 50, 0, 255));
}

TEST_F(Exposures, WhatIsClearTintsNoMean) {
  write_image_pass("o = p.x > .5 || iTime > .1 ? vec4(0, 1, 0, 0) : vec4(1, 0, 0, 1);");
  EXPECT_THAT(render("-", {"--size", "1x1", "--alpha", "--supersample", "2"}), ElementsAre(255, 0, 0, 128));
  EXPECT_THAT(render("-", {"--size", "1x1", "--alpha", "--fps", "1", "--motion-blur", "2"}),
              ElementsAre(255, 0, 0, 128));
}

TEST_F(Exposures, AccumulatingHoldsTheTimeAndStartsEachFrameAfresh) {
  write_buffer("o = texelFetch(iChannel0, ivec2(p), 0) + vec4(1, iTime, 0, 0);", "o.rgb = vec3(a.rg, iFrame) / 255.;");
  EXPECT_THAT(render("-", {"--size", "1x1", "--time", "1", "--fps", "1", "--frames", "2", "--accumulate", "30"}),
              ElementsAre(30, 30, 29, 255, 30, 60, 29, 255));
  EXPECT_THAT(render("-", {"--size", "1x1", "--fps", "1", "--range", "3:3", "--accumulate", "1"}),
              ElementsAre(1, 3, 0, 255));
}

class Replays : public Render {
 protected:
  // The picture is iMouse's place and state, a key, and a slider.
  Replays() {
    image_inputs_ = "channel0 = { type = 'keyboard' }";
    write_image_pass(
        "o.rgb = vec3(iMouse.x, sign(iMouse.z) + sign(iMouse.w) + 2. + 10. * texelFetch(iChannel0, ivec2(65, 0), 0).r, "
        "level) / 255.;",
        "[[parameter]]\nname = 'level'");
  }

  [[nodiscard]] std::vector<std::string> replayed(const std::string& take, int width, Words options = {}) const {
    options.insert(options.end(),
                   {"--replay", out_.write("x.take", take), "--fps", "1", "--size", std::to_string(width) + "x4"});
    const std::string bytes = render("-", options);
    std::vector<std::string> frames;
    for (std::size_t at = 0; at < bytes.size(); at += 16 * width) {
      const auto part = [&](int index) { return std::to_string(static_cast<std::uint8_t>(bytes[at + index])); };
      frames.push_back(part(0) + " " + part(1) + " " + part(2));
    }
    return frames;
  }

  const std::string take_ =
      "fragplay take 1\n0.5 pointer 0.25 0.5\n0.6 button down\n1.5 pointer 0.75 0.5\n1.6 key 65 down\n"
      "2.5 button up\n2.6 set level 7\n4 end\n";
};

TEST_F(Replays, ATakeSetsTheLengthAndScalesToAnySize) {
  EXPECT_THAT(replayed(take_, 40), ElementsAre("0 2 0", "10 4 0", "30 12 0", "30 10 7"));
  EXPECT_THAT(replayed(take_, 200), ElementsAre("0 2 0", "50 4 0", "150 12 0", "150 10 7"));
  EXPECT_THAT(replayed(take_, 40, {"--range", "2:3"}), ElementsAre("30 12 0", "30 10 7"));
}

TEST_F(Replays, ATakeMayBeEditedByHand) {
  EXPECT_THAT(
      replayed("\xef\xbb\xbf# mine\r\nfragplay take 1\r\n\r\n2 end\r\n\t1  set level 9 # louder \r\n0 set level 3", 4),
      ElementsAre("0 2 3", "0 2 9"));
  for (const std::string line : {"1 jump", "1 pointer 0.5", "1 key 999 down", "1 button", "x end", "1 end 2",
                                 "1 set level 1 two", "1 pointer 1e30 0"}) {
    EXPECT_THAT(refusal("-", {"--replay", out_.write("x.take", "fragplay take 1\n\n" + line)}, 1),
                HasSubstr("x.take:3"))
        << line;
  }
  EXPECT_THAT(refusal("-", {"--replay", out_.write("x.take", "fragplay take 1\n1 set other 1")}, 1),
              HasSubstr("'other'"));
  EXPECT_THAT(refusal("-", {"--replay", out_.write("x.take", "1 end")}, 1), HasSubstr("is not a take"));
  EXPECT_THAT(refusal("-", {"--replay", out_.write("x.take", "fragplay take 2")}, 1), HasSubstr("later fragplay"));
}

}  // namespace
}  // namespace fragplay::test
