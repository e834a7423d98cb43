#include "../playback/rig.h"
#include "viewer/frame_inspector.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

constexpr Rgb kMagenta{255, 0, 255}, kCyan{0, 255, 255}, kBlack{0, 0, 0};

TEST(Inspector, ReadsTheShadersOwnFloatsFromACanvasOfBytes) {
  const auto demo =
      Sketch().buffer(0, "o = vec4(p, -1, 1);").image("if (p.x < 9.) discard; o = vec4(sqrt(-p.x), 5, -2, p.y);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {40, 20}, TexelFormat::rgba8);
    rig.step();
    viewer::Inspection inspection;
    const auto inspector = viewer::inspectors_for(inspection)(renderer);
    const auto reading_of = [&](const viewer::Inspection::Question& question) {
      inspection.ask(question);
      EXPECT_TRUE(eventually([&] {
        EXPECT_EQ(inspector->inspect(rig.playback, rig.playback.canvas(), 1) != nullptr, question.buffer == 0);
        return inspection.answer().is_complete;
      }));
      return inspection.answer().reading.value();
    };

    EXPECT_EQ(reading_of({.buffer = 0, .point = Vec2{0.76F, 0.26F}}).value, (Vec4{30.5F, 5.5F, -1, 1}));
    const auto [pixel, value] = reading_of({.point = Vec2{0.76F, 0.26F}});
    EXPECT_EQ(pixel, (Pixel{30, 5}));
    EXPECT_THAT(value.value(), testing::ElementsAre(testing::IsNan(), 5, -2, 5.5F));
    EXPECT_FALSE(reading_of({.point = Vec2{0.1F, 0.26F}}).value);
  });
}

TEST(Inspector, ShowsABufferThatNoPassDrawsAsEmpty) {
  const auto demo = Sketch().buffer(1, "o = vec4(1);").image("o = vec4(1);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {40, 20}, TexelFormat::rgba8);
    rig.step();
    viewer::Inspection inspection;
    inspection.ask({.buffer = 0, .point = Vec2{0.5F, 0.5F}, .traced = Vec2{0.5F, 0.5F}, .shows_times = true});
    const auto inspector = viewer::inspectors_for(inspection)(renderer);
    EXPECT_NE(inspector->inspect(rig.playback, rig.playback.canvas(), 1), nullptr);
    EXPECT_FALSE(inspection.answer().has_pass);
    EXPECT_EQ(inspection.answer().reading.value().value, Vec4{});
  });
}

TEST(Inspector, TimesAFrameOnceHoweverManyPixelsArePicked) {
  const auto demo = Sketch().image("o = vec4(sin(p), 0, 1);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {400, 200}, TexelFormat::rgba8);
    rig.step();
    viewer::Inspection inspection;
    const auto inspector = viewer::inspectors_for(inspection)(renderer);
    const auto times_with = [&](Vec2 picked) {
      inspection.ask({.traced = picked, .shows_times = true});
      EXPECT_TRUE(eventually([&] {
        std::ignore = inspector->inspect(rig.playback, rig.playback.canvas(), 1);
        return inspection.answer().is_complete;
      }));
      return inspection.examiner().findings()->tiles.value().seconds;
    };
    const std::vector<float> first = times_with({0.1F, 0.1F});
    EXPECT_EQ(times_with({0.9F, 0.9F}), first);
    rig.step();
    EXPECT_NE(times_with({0.1F, 0.1F}), first);
  });
}

// A place in a window of 600 x 400 that no panel covers is between these.
constexpr int kLeftPlace = 100, kRightPlace = 500, kLowPlace = 280;

TEST_P(OnBothBackEnds, NanAndInfinityAreMarkedInTheImageAndInBuffers) {
  files.write("state.glsl", image_shader("c = vec4(0, 0, 1, p.x > 300. ? sqrt(-p.x) : 0.);"));
  files.write("image.glsl",
              image_shader("c.g = 1.; c.r = p.x < 200. ? sqrt(-p.x) : p.x < 400. ? 0. : -1. / floor(p.x / 1000.);"));
  files.write("fragplay.toml", "[[pass]]\ncode = 'state.glsl'\nbuffer = 'State'\n[[pass]]\ncode = 'image.glsl'\n");
  start({".", "--size", "600x400", "--overlay", "auto", "--scale", "1"});
  ASSERT_TRUE(shows(kLeftPlace, kLowPlace, kGreen));
  desktop.key("k");
  ASSERT_TRUE(shows(kLeftPlace, kLowPlace, kMagenta));
  EXPECT_EQ(desktop.pixel(kRightPlace, kLowPlace), kCyan);
  EXPECT_EQ(desktop.pixel(300, kLowPlace), (Rgb{90, 90, 90}));
  desktop.key("b");
  ASSERT_TRUE(shows(kRightPlace, kLowPlace, kMagenta));
  EXPECT_EQ(desktop.pixel(kLeftPlace, kLowPlace), (Rgb{17, 17, 17}));
  desktop.key("Escape");
  ASSERT_TRUE(shows(kRightPlace, kLowPlace, kBlue));
  quit();
}

TEST_P(OnBothBackEnds, AClickOpensTheSourceAtTheNanAndFollowsASave) {
  constexpr Rgb kFaultyLine{110, 26, 36};
  const auto shader = [](const std::string& faulty) {
    return image_shader(std::string(100, '\n') + "c.r = " + faulty + ";" + std::string(100, '\n') +
                        "c.g = float(iMouse.z <= 0.);");
  };
  const auto has_faulty_line = [&](int x) {
    for (int y = 60; y < 330; y += 6) {
      if (desktop.pixel(x, y) == kFaultyLine) return true;
    }
    return false;
  };
  start({files.write("a.glsl", shader("sqrt(-p.x)")), "--size", "600x400", "--overlay", "auto"});
  ASSERT_TRUE(shows(kLeftPlace, kLowPlace, kGreen));
  desktop.key("x");
  desktop.click(kLeftPlace, kLowPlace);
  ASSERT_TRUE(is_titled("a (paused) - fragplay"));
  ASSERT_TRUE(eventually([&] { return has_faulty_line(550); }));
  EXPECT_EQ(desktop.pixel(kLeftPlace + 30, kLowPlace), kGreen) << "the click is not the shader's";

  save("a.glsl", shader("0."));
  ASSERT_TRUE(eventually([&] { return !has_faulty_line(550); }));
  EXPECT_NE(desktop.pixel(550, kLowPlace), kGreen) << "the panel stays";
  desktop.key("x");
  ASSERT_TRUE(shows(550, kLowPlace, kGreen));
  quit();
}

// One side does a thousand times the work of the other, which no noise can hide.
TEST_P(OnBothBackEnds, TheHeatMapIsLightWhereTheWorkIs) {
  start({files.write("a.glsl", image_shader(R"(float x = p.y;
             for (int i = 0; i < (p.x > 480. ? 1000 : 0); i++) x = sin(x + cos(x));
             c = vec4(step(2., x) * step(480., p.x));)")),
         "--size", "600x400", "--overlay", "auto"});
  ASSERT_TRUE(shows(kRightPlace, kLowPlace, kBlack));
  desktop.key("t");
  ASSERT_TRUE(eventually([&] { return desktop.pixel(kLeftPlace, kLowPlace)[2] > 30; }));
  EXPECT_GT(desktop.pixel(kRightPlace, kLowPlace)[0], 2 * desktop.pixel(kLeftPlace, kLowPlace)[0]);
  desktop.key("t");
  ASSERT_TRUE(shows(kLeftPlace, kLowPlace, kBlack));
  quit();
}

}  // namespace
}  // namespace fragplay::test
