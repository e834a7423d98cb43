#include "rig.h"

namespace fragplay::test {
namespace {

Media volume_file() {
  Bytes file{'B', 'I', 'N', 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 51, 153};  // 1 x 1 x 2, one channel
  return {.kind = MediaKind::volume, .paths = {"v.bin"}, .state = MediaState::file, .files = {file}};
}

TEST(Inputs, AnUnboundChannelIsOneOpaqueBlackTexel) {
  const auto demo = Sketch().image(R"(vec4 found = texture(iChannel2, p);
      o.rgb = vec3(dot(found, vec4(1, 2, 4, 8)), textureSize(iChannel2, 0).x, length(iChannelResolution[2]));)");
  on_each_renderer([&](Renderer& renderer) { EXPECT_THAT(Rig(demo, renderer).step(), is_near(8, 1, 0)); });
}

TEST(Inputs, EachChannelHasItsOwnSamplerAndFlip) {
  const auto demo =
      Sketch()
          .media(picture_of({1, 2}, {255, 0, 0, 255, 0, 0, 255, 255}))  // blue above red
          .image(R"(vec2 uv = vec2(0.5, p.y < 1. ? 0.4 : 1.1);
                                  vec4 found[4] = vec4[](texture(iChannel0, uv), texture(iChannel1, uv),
                                                         texture(iChannel2, uv), textureLod(iChannel3, uv, 1.));
                                  o = found[int(p.x)];)",
                 {media_input(0, {Filter::nearest, Wrap::repeat}, true), media_input(0, {Filter::nearest, Wrap::clamp}),
                  media_input(0, {Filter::linear, Wrap::mirror}, true), media_input(0, {Filter::mipmap})});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer, {4, 2});
    EXPECT_THAT(rig.step(), is_near(1, 0, 0));
    EXPECT_THAT(rig.pixel(0, 1), is_near(1, 0, 0));
    EXPECT_THAT(rig.pixel(1, 0), is_near(0, 0, 1));
    EXPECT_THAT(rig.pixel(1, 1), is_near(1, 0, 0));
    EXPECT_THAT(rig.pixel(2, 0), is_near(0.7F, 0, 0.3F, 0.01F));
    EXPECT_THAT(rig.pixel(2, 1), is_near(0, 0, 1));
    EXPECT_THAT(rig.pixel(3, 0), is_near(0.5, 0, 0.5, 0.01F));
  });
}

TEST(Inputs, AFetchOutsideATextureIsZeroAndOpaqueOnlyWithoutAlpha) {
  Media grey = picture_of({1, 1}, {255, 255, 255, 255});
  grey.red_only = true;
  const auto demo = Sketch()
                        .media(picture_of({1, 1}, {255, 255, 255, 255}))
                        .media(grey)
                        .image(R"(ivec2 at = ivec2(p) - 1; vec4 weights = vec4(1, 2, 4, 8);
                                  o.r = dot(texelFetch(iChannel0, at, 0), weights);
                                  o.g = dot(texelFetch(iChannel1, at, 0), weights);)",
                               {media_input(0, {Filter::linear, Wrap::repeat}), media_input(1)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(), is_near(0, 8, 0));
    EXPECT_THAT(rig.pixel(1, 1), is_near(15, 9, 0));
    EXPECT_THAT(rig.pixel(2, 1), is_near(0, 8, 0));
  });
}

TEST(Inputs, AVolumeHasADepthAndACubemapNoSize) {
  Media cubemap{.kind = MediaKind::cubemap, .state = MediaState::file};
  for (std::uint8_t face = 0; face < 6; ++face) {
    cubemap.paths.emplace_back("face.png");
    cubemap.files.push_back(picture_of({1, 1}, {static_cast<std::uint8_t>(51 * face), 0, 0, 255}).files[0]);
  }
  const auto demo =
      Sketch()
          .media(volume_file())
          .media(cubemap)
          .image(R"(o.rgb = p.x < 1. ? vec3(texture(iChannel0, vec3(0.5)).r, texture(iChannel1, vec3(0, -1, 0)).r, 0)
                                     : iChannelResolution[0] + iChannelResolution[1];)",
                 {media_input(0), media_input(1)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(), is_near(0.4F, 0.6F, 0, 0.01F));
    EXPECT_THAT(rig.pixel(1, 0), is_near(1, 1, 2));
  });
}

TEST(Inputs, TheKeyboardIsAlwaysNearestAndClamped) {
  const auto demo =
      Sketch().image("o.rgb = vec3(texture(iChannel0, vec2(65.1 / 256., 1.2)).r, iChannelResolution[0].xy);",
                     {{InputKind::keyboard, 0, {Filter::linear, Wrap::repeat}}});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    EXPECT_THAT(rig.step(), is_near(0, 256, 3));
    rig.keys[2 * kKeyCodes + 65] = 255;
    EXPECT_THAT(rig.step(), is_near(1, 256, 3));
  });
}

TEST(Inputs, BlankAudioIsSilenceAndOnlyMusicAndVideoHaveATime) {
  const auto demo = Sketch()
                        .media({.kind = MediaKind::music, .state = MediaState::blank})
                        .media({.kind = MediaKind::video, .state = MediaState::blank})
                        .media({.kind = MediaKind::microphone, .state = MediaState::blank})
                        .image(R"(o.rgb = p.x < 1. ? vec3(iChannelTime[0], iChannelTime[1], iChannelTime[2])
                                                   : vec3(texture(iChannel0, vec2(0.5, 1.2)).r * 255.,
                                                          iChannelResolution[0].x, iChannelResolution[1].y);)",
                               {media_input(0, {Filter::nearest, Wrap::repeat}), media_input(1), media_input(2)});
  on_each_renderer([&](Renderer& renderer) {
    Rig rig(demo, renderer);
    rig.timeline.start = 7;
    EXPECT_THAT(rig.step(), is_near(7, 7, 0));
    EXPECT_THAT(rig.pixel(1, 0), is_near(128, 512, 360, 0.01F));
  });
}

}  // namespace
}  // namespace fragplay::test
