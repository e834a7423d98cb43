#include "playback/transport.h"

#include <gmock/gmock.h>

namespace fragplay {
namespace {

using testing::ElementsAre;

TEST(Transport, WhileTimeRunsOnlyInputOwesAFrame) {
  Transport transport({});
  const auto owes_after = [&](const auto& event) {
    std::ignore = transport.next_frame(1);
    event();
    return transport.owes_frame();
  };
  EXPECT_FALSE(owes_after([&] { transport.move_pointer({1, 1}); }));
  transport.set_hover_matters(true);
  EXPECT_TRUE(owes_after([&] { transport.move_pointer({8, 2}); }));
  EXPECT_FALSE(owes_after([&] { transport.set_paused(true); }));
  EXPECT_TRUE(owes_after([&] { transport.set_paused(false); }));
  EXPECT_EQ(transport.last_frame(0.5).hover, (Vec2{4, 1}));
}

TEST(Transport, APauseDrawsOneFrameForEachThingThatHappens) {
  const Transport::Options options{.paused = true, .time = 3};
  Transport transport(options);
  const auto drain = [&] {
    std::vector<Vec4> mice;
    while (transport.wants_frame() && mice.size() < 9) mice.push_back(transport.next_frame(0.5).mouse);
    return mice;
  };
  EXPECT_THAT(drain(), ElementsAre(Vec4{}));
  transport.move_pointer({20, 10});
  EXPECT_THAT(drain(), ElementsAre());
  transport.set_button(true);
  transport.set_button(false);
  EXPECT_THAT(drain(), ElementsAre(Vec4{10, 5, 10, 5}, Vec4{10, 5, -10, -5}));
  EXPECT_EQ(transport.seconds(), 3);
  transport.step();
  EXPECT_EQ(drain().size(), 1U);
  EXPECT_DOUBLE_EQ(transport.seconds(), 3 + 1.0 / 60);
}

TEST(Transport, FixedStepsIgnoreTheWallClock) {
  const Transport::Options options{.time = 1, .fps = 4};
  Transport transport(options);
  for (const double expected : {1.0, 1.25, 1.5}) EXPECT_DOUBLE_EQ(transport.next_frame(1).time.seconds, expected);
  transport.restart();
  EXPECT_DOUBLE_EQ(transport.next_frame(1).time.seconds, 1);
}

}  // namespace
}  // namespace fragplay
