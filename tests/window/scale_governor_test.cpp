#include "stage/scale_governor.h"

#include <gmock/gmock.h>

namespace fragplay {
namespace {

// Runs frames of a shader whose Image pass takes `full_seconds` at full size, and returns how long the last one took.
double run_frames(ScaleGovernor& governor, int frames, double full_seconds, double buffer_seconds = 0) {
  constexpr Size kCanvas{1280, 720};
  double seconds = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const Size area = scaled(kCanvas, governor.has_record() ? governor.scale(kCanvas) : 0.2);
    seconds = full_seconds * static_cast<double>(area.area()) / static_cast<double>(kCanvas.area());
    governor.record(area, {.buffers = buffer_seconds, .image = seconds});
  }
  return seconds + buffer_seconds;
}

TEST(ScaleGovernor, UsesMostOfAThirtiethOfASecondAndNoMore) {
  for (const double full_seconds : {0.04, 0.1, 0.5, 1.5}) {
    for (const double buffer_seconds : {0.0, 0.012}) {
      ScaleGovernor governor;
      const double seconds = run_frames(governor, 3, full_seconds, buffer_seconds);
      EXPECT_LT(seconds, 1.0 / 30) << full_seconds;
      EXPECT_GT(seconds, 0.65 / 30) << full_seconds;
    }
  }
}

TEST(ScaleGovernor, FollowsTheCostButNotOneLateFrame) {
  ScaleGovernor governor;
  EXPECT_DOUBLE_EQ(run_frames(governor, 5, 0.01), 0.01);
  run_frames(governor, 1, 0.3);
  EXPECT_DOUBLE_EQ(run_frames(governor, 5, 0.01), 0.01);
  EXPECT_LT(run_frames(governor, 3, 0.3), 1.0 / 30);
  EXPECT_DOUBLE_EQ(run_frames(governor, 3, 0.01), 0.01);
}

TEST(ScaleGovernor, ShrinksBuffersOnlyWhenTheyAreTooSlow) {
  const ScaleGovernor governor;
  const auto scale = [&](FrameCost cost) { return governor.canvas_scale({1000, 1000}, {100, 100}, cost, true); };
  EXPECT_EQ(scale({.buffers = 0.0001, .image = 0.0005}), 1);
  EXPECT_NEAR(scale({.buffers = 0.001}), 0.5, 0.03);
}

TEST(ScaleGovernor, APreferenceForQualityBuysLargerBuffers) {
  const auto scale = [](Preference preference) {
    return ScaleGovernor(60, preference).canvas_scale({1000, 1000}, {100, 100}, {.buffers = 0.004}, true);
  };
  EXPECT_NEAR(scale(Preference::speed), 0.25, 0.03);
  EXPECT_NEAR(scale(Preference::balance), 0.5, 0.03);
  EXPECT_EQ(scale(Preference::quality), 1);
}

TEST(ScaleGovernor, DraftsUnlessTheShaderIsCheaperThanInterpolation) {
  ScaleGovernor governor;
  const auto drafts_among_last_ten = [&](double plain_seconds, double draft_seconds) {
    int drafts = 0;
    for (int frame = 0; frame < 30; ++frame) {
      const bool draft = governor.drafts_pay();
      governor.record({100, 100}, {.image = draft ? draft_seconds : plain_seconds}, draft);
      drafts += draft && frame >= 20;
    }
    return drafts;
  };
  EXPECT_EQ(drafts_among_last_ten(0.001, 0.006), 0);
  EXPECT_EQ(drafts_among_last_ten(0.01, 0.02), 10);
  EXPECT_EQ(drafts_among_last_ten(0.1, 0.15), 10);
}

TEST(Draft, KeepsTheCanvassSizeUnlessItWouldBeVeryThin) {
  EXPECT_EQ(draft_of({800, 400}, {800, 400}), (Shading{{800, 400}, 1}));
  EXPECT_EQ(draft_of({800, 400}, {200, 100}), (Shading{{800, 400}, 1.0 / 16}));
  EXPECT_EQ(draft_of({800, 400}, {50, 25}), (Shading{{400, 200}, 1.0 / 64}));
}

}  // namespace
}  // namespace fragplay
