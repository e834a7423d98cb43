#include "../playback/rig.h"
#include "debug/profile.h"

namespace fragplay::test {
namespace {

Vec4 replayed(Rig& rig, Renderer& renderer, int pass, Pixel pixel) {
  const debug::CapturedDraw captured = debug::capture(renderer, rig.playback.last_inputs(pass));
  debug::Replay replay(captured, rig.playback.demo().modules[pass], TexelFormat::rgba32f, {2, 2}, {});
  const debug::LonePixel lone(pixel);
  lone.prepare(replay.interpreter, *replay.draw.target, replay.uniforms);
  replay.interpreter.draw(replay.draw);
  return lone.colour(replay.interpreter, *replay.draw.target).value();
}

TEST(Replay, APassReadsWhatItReadInTheFrameWhicheverRendererDrewThat) {
  const auto demo = Sketch()
                        .media(picture_of({2, 1}, {0, 0, 0, 255, 255, 0, 0, 255}))
                        .cube("o = vec4(float(ray.z < 0.) * 3.);")
                        .buffer(0, "o = texelFetch(iChannel0, ivec2(p), 0) + vec4(p, iFrame, 1);", {buffer_input(0)})
                        .image(
                            "o = texelFetch(iChannel0, ivec2(p), 0) + textureLod(iChannel1, p, 1.) + "
                            "texture(iChannel2, vec3(0, 0, -1));",
                            {buffer_input(0), media_input(0, {Filter::mipmap}), {.kind = InputKind::cube_buffer}});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    rig.step(3);
    EXPECT_FALSE(rig.playback.last_inputs(1).is_outdated);
    EXPECT_EQ(replayed(rig, renderer, 1, {3, 2}), (Vec4{10.5F, 7.5F, 3, 3}));
    EXPECT_THAT(replayed(rig, renderer, 2, {3, 2}), is_near(14, 10.5F, 6, 0.01F));
  });
}

TEST(Replay, KnowsWhenABufferThatAPassReadIsGone) {
  const std::string show = "o = texelFetch(iChannel0, ivec2(p), 0);";
  const auto demo =
      Sketch().buffer(0, show, {buffer_input(1)}).buffer(1, "o = vec4(iFrame);").image(show, {buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    rig.step(2);
    EXPECT_TRUE(rig.playback.last_inputs(0).is_outdated);
    EXPECT_FALSE(rig.playback.last_inputs(1).is_outdated);
  });
}

TEST(Profile, ALargePictureHasCellsOfSeveralTilesThatCoverIt) {
  const Spirv module = compiler::compile_image("void mainImage(out vec4 c, vec2 p) { c = sin(p.xyxy); }");
  for (const Size size : {Size{1, 1}, Size{70, 33}, Size{3840, 2160}}) {
    const debug::TileTimes times = debug::time_tiles(module, {.target = {.size = size}});
    EXPECT_EQ(std::ssize(times.seconds), times.grid.area());
    EXPECT_LE(times.grid.area(), 8000);
    EXPECT_EQ(times.grid, (Size{(size.width - 1) / times.cell.width + 1, (size.height - 1) / times.cell.height + 1}));
    EXPECT_EQ(times.at({size.width - 1, size.height - 1}), times.seconds.back());
  }
}

}  // namespace
}  // namespace fragplay::test
