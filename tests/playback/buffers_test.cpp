#include "rig.h"

namespace fragplay::test {
namespace {

const std::string kShowChannel0 = "o = texelFetch(iChannel0, ivec2(p), 0);";
const std::string kCountFrames = kShowChannel0 + "o.r += 1.;";

TEST(Buffers, AReaderSeesThisFrameOnlyIfTheWriterCameBeforeItInTheFile) {
  const auto demo =
      Sketch()
          .buffer(2, kShowChannel0, {buffer_input(1)})
          .buffer(1, "o.r = float(iFrame + 1);")
          .buffer(0, kShowChannel0, {buffer_input(1)})
          .change([](Scene& scene) { scene.buffers.push_back({"Unwritten"}); })
          .image("o.rgb = vec3(texture(iChannel0, p).r, texture(iChannel1, p).r, texture(iChannel2, p).a);",
                 {buffer_input(0), buffer_input(2), buffer_input(3)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_TRUE(rig.playback.has_memory());
    EXPECT_THAT(rig.step(), is_near(1, 0, 0));
    EXPECT_THAT(rig.step(4), is_near(5, 4, 0));
  });
}

TEST(Buffers, TwoPassesMayWriteOneBufferAndARestartClearsIt) {
  const auto demo = Sketch()
                        .buffer(0, kCountFrames, {buffer_input(0)})
                        .buffer(0, kShowChannel0 + "o.r *= 2.;", {buffer_input(0)})
                        .image(kShowChannel0, {buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(3), is_near(14, 0, 0));
    rig.next_frame = 0;
    EXPECT_THAT(rig.step(), is_near(2, 0, 0));
  });
}

TEST(Buffers, StoreValuesAsTheyAreAtTheirOwnSize) {
  const auto demo = Sketch()
                        .buffer(0, "o = vec4(-3, 1e30, sqrt(-1. - iTime), iResolution.x);")
                        .change([](Scene& scene) { scene.buffers[0].size = Size{5, 2}; })
                        .image("o.rgb = iChannelResolution[1];", {{}, buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_FALSE(rig.playback.has_memory());
    EXPECT_THAT(rig.step(), is_near(5, 2, 1));
    EXPECT_THAT(rig.texel(rig.playback.buffer(0), 4, 1), testing::ElementsAre(-3, 1e30F, testing::IsNan(), 5));
  });
}

TEST(Buffers, ADiscardedTexelIsTwoFramesOld) {
  const auto demo =
      Sketch().buffer(0, "if (iFrame > 1) discard; o.r = float(iFrame + 10);").image(kShowChannel0, {buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_TRUE(rig.playback.has_memory());
    for (const float expected : {10.F, 11.F, 10.F, 11.F}) EXPECT_THAT(rig.step(), is_near(expected, 0, 0));
  });
}

TEST(Buffers, AreFilteredWrappedAndMipmappedAnewInEachFrame) {
  const auto demo = Sketch()
                        .buffer(0, "o.r = floor(p.x) + float(iFrame);")
                        .image(R"(o.r = textureLod(iChannel0, vec2(0.1), 9.).r;
                                  o.g = texture(iChannel1, vec2(1.25, 0.5)).r;
                                  o.b = texture(iChannel0, 4. * p).r;)",
                               {buffer_input(0, Filter::mipmap), buffer_input(0, Filter::linear, Wrap::repeat)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(), is_near(1.5, 0.5, 1.5));
    EXPECT_THAT(rig.step(), is_near(2.5, 1.5, 2.5));
  });
}

TEST(Buffers, AResizeKeepsTexelsAtTheBottomLeftAndMaySlipBackAFrame) {
  const auto demo = Sketch().buffer(0, kCountFrames, {buffer_input(0)}).image(kShowChannel0, {buffer_input(0)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {2, 4});
    rig.step(2);
    rig.playback.resize({4, 2});
    EXPECT_THAT(rig.step(), is_near(3, 0, 0));
    EXPECT_THAT(rig.pixel(1, 1), is_near(3, 0, 0));
    EXPECT_THAT(rig.pixel(2, 1), is_near(1, 0, 0));
    rig.playback.resize({3, 3});
    EXPECT_THAT(rig.step(), is_near(3, 0, 0));
  });
}

TEST(Buffers, KeepTheirStateThroughARecompileEvenOneThatFails) {
  const auto demo = Sketch().buffer(0, kCountFrames, {buffer_input(0)}).image(kShowChannel0, {buffer_input(0)});
  const auto edited = Sketch()
                          .buffer(0, kShowChannel0 + "o.r += 10.;", {buffer_input(0)})
                          .image(kShowChannel0, {buffer_input(0, Filter::mipmap)});
  auto broken = std::make_shared<Demo>(*edited);
  broken->modules[1].push_back(0);
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    rig.step(2);
    EXPECT_THAT([&] { rig.playback.replace(broken); }, testing::ThrowsMessage<Error>(testing::StartsWith("Image: ")));
    EXPECT_THAT(rig.step(), is_near(3, 0, 0));
    rig.playback.replace(edited);
    EXPECT_THAT(rig.step(), is_near(13, 0, 0));
  });
}

TEST(Buffers, OneThatIsTooLargeIsRefused) {
  const auto demo = Sketch().buffer(0, "").image("");
  on_each_renderer([&](Renderer& renderer) {
    EXPECT_THAT([&] { Rig(demo, renderer, {16384, 16384}); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("the limit for one buffer is 1024 MiB")));
  });
}

}  // namespace
}  // namespace fragplay::test
