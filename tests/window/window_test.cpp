#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include "playback/transport.h"
#include "stage/scale_governor.h"
#include "window/key_codes.h"
#include "window/picture.h"
#include "window/swapchain.h"

namespace fragplay::window {
namespace {

using ::testing::ElementsAre;

std::vector<std::uint32_t> composed(const Picture& picture, const Layer& overlay, Size size) {
  std::vector<std::uint32_t> screen(size.area());
  compose(picture, overlay, size, screen.data());
  return screen;
}

TEST(Compose, TurnsThePictureUprightAndSwapsRedWithBlue) {
  const Picture picture{{2, 2}, {0x00000011, 0x00002200, 0x00330000, 0x7F808080}};
  EXPECT_THAT(composed(picture, {}, {2, 2}), ElementsAre(0xFF000033, 0xFF808080, 0xFF110000, 0xFF002200));
}

TEST(Compose, StretchesBetweenPixelCentres) {
  EXPECT_THAT(composed({{2, 1}, {0, 0xC800}}, {}, {4, 1}), ElementsAre(0xFF000000, 0xFF003200, 0xFF009600, 0xFF00C800));
  EXPECT_THAT(composed({{1, 2}, {0, 0xC800}}, {}, {1, 4}), ElementsAre(0xFF00C800, 0xFF009600, 0xFF003200, 0xFF000000));
  EXPECT_THAT(composed({{4, 1}, {0, 0x6400, 0xC800, 0xC800}}, {}, {2, 1}), ElementsAre(0xFF003200, 0xFF00C800));
}

TEST(Compose, BlendsThePartOfTheOverlayThatIsInTheWindow) {
  const Picture white{{1, 1}, {0xFFFFFFFF}};
  const Layer overlay{{1, 0, {2, 2}, {0x80000040, 1, 1, 1}}, {5, 5, {1, 1}, {1}}};
  EXPECT_THAT(composed(white, overlay, {2, 1}), ElementsAre(0xFFFFFFFF, 0xFFBF7F7F));
  EXPECT_THAT(composed({}, {}, {1, 1}), ElementsAre(0xFF000000));
}

TEST(KeyCodes, AreThoseOfJavaScript) {
  const std::pair<int, int> cases[] = {
      {GLFW_KEY_A, 65},          {GLFW_KEY_9, 57},          {GLFW_KEY_LEFT, 37},          {GLFW_KEY_DOWN, 40},
      {GLFW_KEY_PAGE_DOWN, 34},  {GLFW_KEY_DELETE, 46},     {GLFW_KEY_RIGHT_CONTROL, 17}, {GLFW_KEY_LEFT_ALT, 18},
      {GLFW_KEY_F11, 122},       {GLFW_KEY_KP_DIVIDE, 111}, {GLFW_KEY_MINUS, 189},        {GLFW_KEY_PERIOD, 190},
      {GLFW_KEY_BACKSLASH, 220}, {GLFW_KEY_MENU, 93},       {GLFW_KEY_UNKNOWN, 0}};
  for (const auto& [glfw_key, code] : cases) EXPECT_EQ(key_code(glfw_key, nullptr), code) << glfw_key;
}

TEST(KeyCodes, LettersFollowTheLayoutWhereItIsLatin) {
  EXPECT_EQ(key_code(GLFW_KEY_Q, "a"), 'A');
  EXPECT_EQ(key_code(GLFW_KEY_Q, "й"), 'Q');
  EXPECT_EQ(key_code(GLFW_KEY_1, "&"), '1');
}

TEST(SurfaceFormat, AvoidsSrgbWhereItCan) {
  constexpr auto kUsual = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
  const VkSurfaceFormatKHR formats[] = {{VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_HDR10_ST2084_EXT},
                                        {VK_FORMAT_B8G8R8A8_SRGB, kUsual},
                                        {VK_FORMAT_R8G8B8A8_UNORM, kUsual}};
  EXPECT_EQ(choose_surface_format(formats).format, VK_FORMAT_R8G8B8A8_UNORM);
  EXPECT_TRUE(encodes_srgb(choose_surface_format(std::span(formats, 2)).format));
}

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
}  // namespace fragplay::window
