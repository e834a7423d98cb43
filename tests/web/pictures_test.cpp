#include <fmt/format.h>

#include <set>

#include "../media/samples.h"
#include "page.h"

namespace fragplay::test {
namespace {

class WebPicture : public WebPage {
 protected:
  // Beside the interpreter's picture, of which 99% must be within 8 of 255.
  void expect_as_rendered(const std::string& source, double time = 1, int frames = 4) {
    const std::string wanted = rendered_bytes(
        source, {"--backend", "cpu", "--size", fmt::format("{}x{}", kViewport.width, kViewport.height), "--fps", "10",
                 "--time", std::to_string(time), "--frames", std::to_string(frames), "--missing", "stand-in"});
    pack(source, {"--missing", "stand-in"});
    open(fmt::format("time={}&fps=10&frames={}&scale=1&no-controls", time, frames));
    ASSERT_EQ(message(), "");
    ASSERT_TRUE(reaches_state("paused"));
    const Bytes got = browser_.screenshot().texels;
    ASSERT_EQ(got.size() * frames, wanted.size());
    const ByteView last = bytes_of(wanted).last(got.size());
    std::size_t unlike = 0;
    for (std::size_t at = 0; at < got.size(); at += 4) {
      const auto differs = [&](std::size_t i) { return std::abs(got[at + i] - last[at + i]) > 8; };
      unlike += differs(0) || differs(1) || differs(2);
    }
    EXPECT_LE(unlike, kViewport.area() / 100) << source << " at " << time;
    EXPECT_GT(std::set<int>(last.begin(), last.end()).size(), 16U) << "so plain a picture proves little";
  }

  std::string project(const std::string& toml) const {
    folder_.write("fragplay.toml", toml);
    return folder_.path();
  }
};

TEST_F(WebPicture, BuffersFeedBackDiscardAndHaveMipmaps) {
  folder_.write("trail.glsl", R"(void mainImage(out vec4 o, vec2 p) {
    if (p.x > 300. && iFrame == 3) discard;
    o = texelFetch(iChannel0, ivec2(p), 0) + vec4(p / iResolution.xy, int(p.x) & 1, 1) * .2 * iTime;
  })");
  shader("vec2 uv = p / iResolution.xy; o = textureLod(iChannel0, uv, uv.y > .5 ? 3. : 0.) + texture(iChannel1, uv);");
  expect_as_rendered(project(R"(unfed = "black"
    [[pass]]
    buffer = "Trail"
    code = "trail.glsl"
    channel0 = { buffer = "Trail" }
    [[pass]]
    code = "image.glsl"
    channel0 = { buffer = "Trail", filter = "mipmap" })"));
}

TEST_F(WebPicture, ACubemapPassIsReadAlongARay) {
  folder_.write("cube.glsl", "void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 ray) { o = .5 + .5 * ray.xyzz; }");
  shader(
      "vec2 a = p / iResolution.xy * vec2(6.3, 3.1); o = texture(iChannel0, vec3(sin(a.y) * cos(a.x), cos(a.y), "
      "sin(a.y) * sin(a.x)));");
  expect_as_rendered(project(R"([[pass]]
    type = "cubemap"
    code = "cube.glsl"
    [[pass]]
    code = "image.glsl"
    channel0 = { type = "cube-buffer" })"));
}

TEST_F(WebPicture, EveryKindOfMediumArrives) {
  folder_.write("spots.png", text_of(png_of({3, 1}, 3, {255, 0, 0, 0, 255, 0, 90, 90, 255})));
  folder_.write("film.mkv", text_of(made_by_ffmpeg("testsrc=s=32x24:r=5:d=2", ".mkv")));
  folder_.write("tone.mp3", text_of(made_by_ffmpeg("sine=440:d=2", ".mp3")));
  shader(R"(vec2 uv = p / iResolution.xy * vec2(6, 1);
    int strip = int(uv.x);
    uv.x = fract(uv.x);
    o = strip == 0 ? texture(iChannel0, uv * 3.) : strip == 1 ? texture(iChannel1, uv) :
        strip == 2 ? texture(iChannel2, vec2(uv.x * .1, .25)) : strip == 3 ? texture(iChannel3, vec3(uv * .2, .3)) :
        strip == 4 ? texture(iChannel4, vec3(uv - .5, -1)) : texture(iChannel5, uv) + iChannelTime[1] * .2;)");
  expect_as_rendered(project(R"([[pass]]
    code = "image.glsl"
    channel0 = { file = "spots.png", wrap = "mirror" }
    channel1 = { file = "film.mkv" }
    channel2 = { file = "tone.mp3" }
    channel3 = { type = "volume", file = "absent.bin" }
    channel4 = { type = "cubemap", file = "absent.png" }
    channel5 = { file = "spots.png", srgb = true, filter = "nearest" })"));
}

TEST_F(WebPicture, ALoopWhoseBodyWasMergedIntoItsStepKeepsItsMeaning) {
  expect_as_rendered(shader(R"(vec3 q = vec3(0);
    o = vec4(0);
    for (float i = 0., g = 0.; i++ < 9.;) {
      q = vec3(p / iResolution.xy, g);
      q.x += iTime;
      q.xy *= turn(i);
      g += q.x * .1;
      o.rgb += abs(q) * .1;
    })",
                            "mat2 turn(float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)); }"));
}

TEST_F(WebPicture, AStepMayStoreAfterAnInnerLoop) {
  expect_as_rendered(shader(R"(o = vec4(0);
    vec3 q;
    for (float i = 0., g = 0.; ++i < 9.; o.rgb += .06 + .06 * cos(g * 3. + vec3(0, 2, 4))) {
      q = vec3(p / iResolution.xy, iTime);
      for (int j = 0; j++ < 3; q = abs(q) * 1.1) q.x < q.y ? q = q.yzx : q;
      g += q.x * .1;
    })"));
}

TEST_F(WebPicture, ACopyKeepsItsValueWhileALoopChangesTheOriginal) {
  expect_as_rendered(
      shader("vec2 at = p / iResolution.xy; march(at); o = vec4(at, 0, 1);", R"(void march(inout vec2 at) {
    vec2 start = at;
    for (int i = 0; i < 9 + iFrame; i++) at = start * .5 + float(i) * .02;
  })"));
}

TEST_F(WebPicture, TheGallerysShowHasItsFadesTransitionsAndKeyframes) {
  for (const double time : {1.0, 8.4, 20.0}) expect_as_rendered(GALLERY_DIR "/daybreak", time, 1);
}

}  // namespace
}  // namespace fragplay::test
