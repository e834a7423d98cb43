#include "cpu/cpu_renderer.h"
#include "rig.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;

// Plays as a window does, and notes which passes each frame draws.
class LazyRig : public Rig {
 public:
  LazyRig(std::shared_ptr<const Demo> demo, Renderer& renderer) : Rig(std::move(demo), renderer) {
    playback.observe_passes([this](int pass) { drawn_.push_back(pass); });
  }

  std::vector<int> passes_of_next_frame() {
    FrameInput input = timeline.input(next_frame++);
    input.keys = keys;
    drawn_.clear();
    if (playback.has_drawn(input)) return {};
    playback.advance(input, Redraw::changed);
    playback.draw_image({playback.size()});
    return drawn_;
  }

 private:
  std::vector<int> drawn_;
};

std::shared_ptr<const Demo> two_buffers() {
  return Sketch()
      .buffer(0, "o.r = .5;", {buffer_input(0)})  // wired to itself, but never read
      .buffer(1, "o.g = iMouse.x + texelFetch(iChannel0, ivec2(65, 0), 0).r;", {{InputKind::keyboard}})
      .image("o = texture(iChannel0, p) + texture(iChannel1, p);", {buffer_input(0), buffer_input(1)});
}

TEST(Unchanged, OnlyThePassesThatAChangeReachesAreDrawn) {
  on_each_renderer([](Renderer& renderer) {
    LazyRig rig(two_buffers(), renderer);
    EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1, 2));
    EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre());
    rig.timeline.mouse[0] = 2;
    EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(1, 2));
    rig.keys[65] = 255;
    EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(1, 2));
    EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre());
    EXPECT_THAT(rig.pixel(0, 0), is_near(0.5F, 3, 0));
  });
}

TEST(Unchanged, AResizeAReloadOrARestartDrawsAll) {
  const auto renderer = cpu::create_renderer({});
  LazyRig rig(two_buffers(), *renderer);
  rig.step(2);
  rig.playback.resize({9, 9});
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1, 2));
  rig.playback.replace(two_buffers());
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1, 2));
  rig.next_frame = 0;
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1, 2));
  EXPECT_THAT(rig.pixel(8, 8), is_near(0.5F, 0, 0));
}

TEST(Unchanged, FeedbackAndTimeAreNever) {
  const auto renderer = cpu::create_renderer({});
  for (const char* body : {"o = texture(iChannel0, p) + 1.;", "o.r = iTime;"}) {
    LazyRig rig(Sketch().buffer(0, body, {buffer_input(0)}).image("o = texture(iChannel0, p);", {buffer_input(0)}),
                *renderer);
    for (int frame = 0; frame < 4; ++frame) EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1));
    EXPECT_THAT(rig.playback.animation().steady, ElementsAre(false, false));
  }
}

TEST(Unchanged, APassThatReadsALaterBufferCatchesUp) {
  const auto renderer = cpu::create_renderer({});
  LazyRig rig(Sketch()
                  .buffer(0, "o = texture(iChannel0, p);", {buffer_input(1)})
                  .buffer(1, "o.b = 7.;")
                  .image("o = texture(iChannel0, p);", {buffer_input(0)}),
              *renderer);
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 1, 2));
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre(0, 2));
  EXPECT_THAT(rig.passes_of_next_frame(), ElementsAre());
  EXPECT_THAT(rig.pixel(0, 0), is_near(0, 0, 7));
}

TEST(Unchanged, AWholeFrameStillDrawsEveryPass) {
  const auto renderer = cpu::create_renderer({});
  Rig rig(two_buffers(), *renderer);
  int draws = 0;
  rig.playback.observe_passes([&](int /*pass*/) { ++draws; });
  rig.step(3);
  EXPECT_EQ(draws, 9);
  EXPECT_FALSE(rig.playback.has_memory());
  EXPECT_THAT(rig.playback.animation().steady, ElementsAre(true, false, false));
}

}  // namespace
}  // namespace fragplay::test
