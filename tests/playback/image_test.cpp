#include <fmt/format.h>

#include "rig.h"
#include "spirv/passes/tables_to_buffer.h"

namespace fragplay::test {
namespace {

TEST(Image, GetsEveryUniform) {
  const auto demo = Sketch().image(R"(
    vec3 rows[7] = vec3[](iResolution, vec3(iTime, iTimeDelta, iFrameRate), vec3(iFrame, iSampleRate, iMouse.w),
                          iMouse.xyz, iDate.xyz, vec3(iDate.w, gl_FragCoord.zw), vec3(p, dFdy(p.y)));
    o.rgb = rows[int(p.y)];)");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {3, 7});
    rig.timeline = {.start = 5, .fps = 4, .mouse = {1, 2, 3, -4}, .date = {2031, 11, 24, 99.5}};
    EXPECT_THAT(rig.step(3), is_near(3, 7, 1));
    EXPECT_THAT(rig.pixel(0, 1), is_near(5.5, 0.25, 4));
    EXPECT_THAT(rig.pixel(0, 2), is_near(2, 44100, -4));
    EXPECT_THAT(rig.pixel(0, 3), is_near(1, 2, 3));
    EXPECT_THAT(rig.pixel(0, 4), is_near(2031, 11, 24));
    EXPECT_THAT(rig.pixel(0, 5), is_near(99.5, 0.5, 1));
    EXPECT_THAT(rig.pixel(2, 6), is_near(2.5, 6.5, 1));
  });
}

TEST(Image, IsOpaqueClampedAndShowsNanAsBlack) {
  const auto demo = Sketch().image("o = p.x < 1. ? vec4(-1, 0.2, 7, 0) : vec4(sqrt(-1. - iTime), 1, 1e30, 0.5);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {2, 1}, TexelFormat::rgba8);
    EXPECT_EQ(rig.step(), (Vec4{0, 51, 255, 255}));
    EXPECT_EQ(rig.pixel(1, 0), (Vec4{0, 255, 255, 255}));
  });
}

TEST(Image, ANanLosesInMinMaxAndClamp) {
  const auto demo = Sketch().image(R"(
      float nan = sqrt(-p.x);
      o.rgb = 1. + vec3(max(0., pow(-p.x, 46.)), min(nan, 2.), clamp(nan, 3., 4.));)");
  on_each_renderer([&](Renderer& renderer) { EXPECT_THAT(Rig(demo, renderer).step(), is_near(1, 3, 4)); });
}

TEST(Image, ARemainderHasTheSignOfItsDivisor) {
  const auto demo =
      Sketch().image("int n = int(p.x) - 1; o.rgb = vec3(n % 768, (ivec2(7, -6) - 1 - n) % ivec2(-3, 3));");
  on_each_renderer([&](Renderer& renderer) { EXPECT_THAT(Rig(demo, renderer).step(), is_near(767, -2, 0)); });
}

TEST(Image, ADivisorThatIsPlainlyZeroGivesAnInfinity) {
  const auto demo = Sketch().image(R"(
      float none = 0., edge = iResolution.x / 16.;
      o.rgb = vec3(clamp(-p.x / none, -3., 3.), smoothstep(edge, edge + none, p.x), smoothstep(.25, .25, p.x));)");
  on_each_renderer([&](Renderer& renderer) { EXPECT_THAT(Rig(demo, renderer).step(), is_near(-3, 1, 1)); });
}

TEST(Image, ADiscardedNeighbourStillFeedsDerivatives) {
  const auto demo = Sketch().image("if (p.x > 1.) discard; o.r = dFdx(p.x * p.x);");
  on_each_renderer([&](Renderer& renderer) { EXPECT_THAT(Rig(demo, renderer).step(), is_near(2, 0, 0)); });
}

TEST(Image, DiscardKeepsTheLastFrameThroughARestartButNotAResize) {
  const auto demo = Sketch().image("if (int(p.x) != iFrame) discard; o = vec4(0.2 * float(iFrame + 1));");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {3, 1}, TexelFormat::rgba8);
    EXPECT_TRUE(rig.playback.has_memory());
    EXPECT_EQ(rig.step(2), (Vec4{51, 51, 51, 255}));
    EXPECT_EQ(rig.pixel(2, 0), (Vec4{0, 0, 0, 255}));
    rig.next_frame = 0;
    rig.step();
    EXPECT_EQ(rig.pixel(1, 0), (Vec4{102, 102, 102, 255}));
    rig.playback.resize({4, 1});
    rig.next_frame = 3;
    EXPECT_EQ(rig.step(), (Vec4{0, 0, 0, 255}));
  });
}

TEST(Image, DiscardInACalleeEndsTheCallersLoop) {
  const auto demo = std::make_shared<const Demo>(compiler::compile(compiler::image_project(R"(
    float step_or_discard(int i, float x) { if (x > 1. && i == 3) discard; return 1.; }
    void mainImage(out vec4 o, in vec2 p) {
      for (int i = 0; p.x > 1. || i < 5; ++i) o.r += step_or_discard(i, p.x);
    })")));
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(), is_near(5, 0, 0));
    EXPECT_THAT(rig.pixel(1, 0), is_near(0, 0, 0));
  });
}

TEST(Image, ReadsLargeConstantTables) {
  std::string stars;
  std::string numbers;
  for (int index = 0; index < 130; ++index) {
    const char* const separator = index == 0 ? "" : ",";
    stars += fmt::format("{0}Star(-{1}, vec2(0.5, {1}), mat2({1}), uint[](7u, 8u))", separator, index);
    numbers += fmt::format("{}{}.", separator, index);
  }
  const auto demo = std::make_shared<const Demo>(
      compiler::compile(compiler::image_project("struct Star { int id; vec2 place; mat2 turn; uint flags[2]; };"
                                                "const Star stars[] = Star[](" +
                                                stars + "); const float numbers[] = float[](" + numbers +
                                                ");"
                                                "float changed[] = float[](" +
                                                numbers + ");" + R"(
      void mainImage(out vec4 o, in vec2 p) {
        int i = 100 * int(p.x) + 3, j = int(p.y);
        Star whole = stars[i];
        changed[3] = 1000.;
        o.rgb = vec3(float(stars[i].id) + float(stars[i].flags[j]), whole.place[j] + whole.turn[1][1],
                     numbers[i] + changed[i]);
      })")));
  const auto moved = spirv::move_tables_to_buffer(demo->modules[0]);
  ASSERT_TRUE(moved);
  EXPECT_EQ(moved->tables.size(), 130U * (9 + 1));
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {3, 2});
    EXPECT_THAT(rig.step(), is_near(4, 3.5, 1003));
    EXPECT_THAT(rig.pixel(1, 1), is_near(-95, 206, 206));
    EXPECT_THAT(rig.pixel(2, 0), is_near(-122, 129.5, 258));
  });
}

TEST(Image, AViewMovesTheCoordinatesAndNotTheResolution) {
  const auto demo = Sketch().image("o.rgb = vec3(p.x, gl_FragCoord.y, iResolution.x);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {8, 8});
    rig.step();
    rig.playback.draw_image(View::whole({8, 8}, {2, 4}));
    EXPECT_THAT(rig.pixel(1, 3), is_near(6, 7, 8));
    EXPECT_THAT(rig.pixel(2, 4), is_near(2.5, 4.5, 8));  // outside the area
    rig.playback.draw_image({{16, 1}, {0.5, 0.5}, {100, 200}});
    EXPECT_THAT(rig.pixel(15, 0), is_near(107.75, 200.25, 8));
  });
}

TEST(Image, ParametersKeepTheirValuesWhileTheirDeclarationsStand) {
  const auto demo_with = [](float first_default) {
    return Sketch()
        .change([&](Scene& scene) {
          scene.parameters = {{.name = "first", .value = {first_default}}, {.name = "second", .value = {2}}};
        })
        .image("o.rgb = vec3(first, second, 0);");
  };
  const auto before = demo_with(1);
  const auto after = demo_with(7);
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(before, renderer);
    EXPECT_THAT(rig.step(), is_near(1, 2, 0));
    rig.playback.set_parameter(0, Vec4{3});
    rig.playback.set_parameter(1, Vec4{4});
    EXPECT_THAT(rig.step(), is_near(3, 4, 0));
    rig.playback.replace(after);
    EXPECT_THAT(rig.step(), is_near(7, 4, 0));
  });
}

TEST(Image, ACancelledRendererThrowsUntilItIsResumed) {
  const auto demo = Sketch().image("o.r = float(iFrame);");
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    rig.step();
    renderer.cancel();
    EXPECT_THROW(rig.step(), Cancelled);
    renderer.resume();
    EXPECT_THAT(rig.step(), is_near(2, 0, 0));
  });
}

}  // namespace
}  // namespace fragplay::test
