#include "cpu/cpu_renderer.h"
#include "rig.h"

namespace fragplay::test {
namespace {

const Channel kCubeInput{InputKind::cube_buffer};

TEST(Cube, ReadingAlongARayGivesWhatWasDrawnWithItAndBuffersSeeTheLastFrames) {
  const auto demo = Sketch()
                        .cube("o = vec4(ray, iResolution.x + float(iFrame));")
                        .buffer(0, "o = texture(iChannel0, vec3(1));", {kCubeInput})
                        .image(R"(
                          vec3 ray = vec3(0.3, -0.5, 0.1);
                          ray[int(p.x) / 2] = int(p.x) % 2 == 0 ? 1. : -1.;
                          vec4 found = texture(iChannel0, ray);
                          o.rgb = p.y < 1. ? found.rgb - normalize(ray)
                                           : vec3(found.a, texture(iChannel1, p).a, iChannelResolution[0].x);)",
                               {kCubeInput, buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {6, 2});
    rig.step(2);
    for (int face = 0; face < 6; ++face) EXPECT_THAT(rig.pixel(face, 0), is_near(0, 0, 0, 0.002F)) << face;
    EXPECT_THAT(rig.pixel(0, 1), is_near(1025, 1024, 1024, 0.01F));
  });
}

// Skipping is playback's decision alone, so one renderer will do.
class CubeSkipping : public testing::Test {
 protected:
  void play(const std::string& body, std::vector<Channel> channels = {}) {
    rig_.emplace(Sketch().cube(body, std::move(channels)).image("o = texture(iChannel0, vec3(1, 0, 0));", {kCubeInput}),
                 *renderer_);
    rig_->playback.observe_passes([this](int pass) { draws_ += pass == 0; });
  }

  std::unique_ptr<Renderer> renderer_ = cpu::create_renderer({});
  std::optional<Rig> rig_;
  int draws_ = 0;
};

TEST_F(CubeSkipping, OnlyWhatThePassReadsMakesItRunAgain) {
  play("o.rgb = vec3(iMouse.x, texelFetch(iChannel0, ivec2(32, 0), 0).r, iChannelResolution[0].x);",
       {{InputKind::keyboard}});
  EXPECT_THAT(rig_->step(5), is_near(0, 0, 0));
  EXPECT_EQ(draws_, 1);
  rig_->timeline.mouse[0] = 8;
  EXPECT_THAT(rig_->step(2), is_near(8, 0, 0));
  rig_->keys[32] = 255;
  rig_->playback.resize({2, 2});
  EXPECT_THAT(rig_->step(2), is_near(8, 1, 0));
  EXPECT_EQ(draws_, 3);
  rig_->next_frame = 0;
  EXPECT_THAT(rig_->step(), is_near(8, 1, 0));
}

TEST_F(CubeSkipping, APassThatReadsItselfAlwaysRuns) {
  play("o.r = textureLod(iChannel0, ray, 0.).r + 1.;", {kCubeInput});
  EXPECT_THAT(rig_->step(3), is_near(3, 0, 0));
}

TEST_F(CubeSkipping, TheCopiesOfAPassThatDiscardsGoOnTakingTurns) {
  play("if (iMouse.x > 0.) discard; o.r = 1.;");
  rig_->step();
  rig_->timeline.mouse[0] = 1;
  for (const float expected : {0.F, 1.F, 0.F, 1.F}) EXPECT_THAT(rig_->step(), is_near(expected, 0, 0));
  EXPECT_EQ(draws_, 3);
}

}  // namespace
}  // namespace fragplay::test
