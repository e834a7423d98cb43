#include "playback/controls.h"

#include <gmock/gmock.h>

#include "playback/clock.h"

namespace fragplay {
namespace {

TEST(Mouse, FollowsTheSitesTable) {
  Mouse mouse;
  mouse.move({5, 6});
  EXPECT_EQ(mouse.next_frame(), (Vec4{0, 0, 0, 0}));
  EXPECT_EQ(mouse.hover(), (Vec2{5, 6}));
  mouse.press({10.9F, 20.2F});
  EXPECT_EQ(mouse.next_frame(), (Vec4{10, 20, 10, 20}));
  mouse.move({30, 40});
  EXPECT_EQ(mouse.next_frame(), (Vec4{30, 40, 10, -20}));
  mouse.release();
  mouse.move({50, 60});
  EXPECT_EQ(mouse.next_frame(), (Vec4{30, 40, -10, -20}));
}

TEST(Mouse, AClickWithinOneFrameIsSeen) {
  Mouse mouse;
  mouse.press({1, 2});
  mouse.release();
  EXPECT_EQ(mouse.next_frame(), (Vec4{1, 2, 1, 2}));
  EXPECT_EQ(mouse.next_frame(), (Vec4{1, 2, -1, -2}));
}

TEST(Keyboard, HasDownPressedAndToggledRows) {
  Keyboard keyboard;
  const auto column = [&] {
    const KeyTexels texels = keyboard.next_frame();
    return std::array<int, 3>{texels[65], texels[kKeyCodes + 65], texels[2 * kKeyCodes + 65]};
  };
  using testing::ElementsAre;
  keyboard.press(65);
  EXPECT_THAT(column(), ElementsAre(255, 255, 255));
  keyboard.press(65);  // auto-repeat
  EXPECT_THAT(column(), ElementsAre(255, 0, 255));
  keyboard.release(65);
  EXPECT_THAT(column(), ElementsAre(0, 0, 255));
  keyboard.press(65);
  keyboard.release(65);
  EXPECT_THAT(column(), ElementsAre(0, 255, 0));
  keyboard.press(-1);
  keyboard.press(kKeyCodes);
  EXPECT_EQ(keyboard.next_frame(), KeyTexels{});
}

auto is_frame(int frame, double seconds, double delta) {
  using testing::DoubleEq, testing::Field;
  return testing::AllOf(Field(&FrameTime::frame, frame), Field(&FrameTime::seconds, DoubleEq(seconds)),
                        Field(&FrameTime::delta, DoubleEq(delta)));
}

TEST(Clock, CountsWallTimeLessPauses) {
  Clock clock(2);
  EXPECT_THAT(clock.next_frame(100), is_frame(0, 2, 1.0 / 60));
  EXPECT_THAT(clock.next_frame(100.25), is_frame(1, 2.25, 0.25));
  clock.set_paused(true, 100.5);
  EXPECT_THAT(clock.next_frame(110), is_frame(2, 2.5, 1.0 / 60));
  EXPECT_TRUE(clock.next_frame(111).paused);
  clock.set_paused(false, 120);
  EXPECT_THAT(clock.next_frame(120), is_frame(4, 2.5, 1.0 / 60));
  EXPECT_THAT(clock.next_frame(121), is_frame(5, 3.5, 1));
  clock.seek(50);
  EXPECT_THAT(clock.next_frame(122), is_frame(6, 50, 1.0 / 60));
  clock.restart();
  EXPECT_THAT(clock.next_frame(123), is_frame(0, 2, 1.0 / 60));
}

TEST(Clock, MeasuresTheRateEveryHalfSecond) {
  Clock clock;
  for (int frame = 0; frame < 4; ++frame) EXPECT_EQ(clock.next_frame(frame / 8.0).rate, 60);
  EXPECT_EQ(clock.next_frame(0.5).rate, 8);
}

}  // namespace
}  // namespace fragplay
