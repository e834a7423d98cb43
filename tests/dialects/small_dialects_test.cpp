#include "showing.h"

namespace fragplay::test {
namespace {

using Twigl = Dialects;

TEST_F(Twigl, IsToldInEachMode) {
  for (const char* text :
       {"o.rgb = vec3(FC.x + .5, t + r.y, f + s) / 255.",
        "void main() { gl_FragColor.rgb = vec3(gl_FragCoord.x + .5, t + r.y, f) / 255.; }",
        "uniform vec2 r; uniform float t, f; out vec4 o; void main() { o.rgb = vec3(r.x, t + r.y, f) / 255.; }",
        "uniform vec2 resolution; uniform float frame; uniform float time; out vec4 outColor;"
        "void main() { outColor.rgb = vec3(resolution.x, time + resolution.y, frame) / 255.; }"}) {
    files.write("a.glsl", text);
    expect_pixel("a.glsl", {4, 7, 1}, "", "--time 5");
  }
}

TEST_F(Twigl, KeepsItsLastFrameInFloats) {
  files.write("a.glsl", "o = texture(b, FC.xy / r) + .3 / 255.; float b = 2.; o.g *= b - 2.;");
  expect_pixel("a.glsl", {3, 0, 3}, "", "--frames 10");
  files.write("a.glsl", "vec2 p = FC.xy / r; o0 = texture(b1, p) + 1. / 255.; o1 = texture(b0, p) + 10. / 255.;");
  expect_pixel("a.glsl", {12, 12, 12}, "", "--frames 3");
}

TEST_F(Twigl, HelpersTurnTheRightWay) {
  files.write("a.glsl",
              "o.rgb = vec3((rotate2D(PI / 2.) * vec2(1, 0)).y, (rotate3D(PI2 / 4., vec3(0, 0, 5)) * vec3(0, -1, "
              "0)).x, 0) + hsv(2. / 3., 1., .2);");
  expect_pixel("a.glsl", {255, 255, 51}, "--dialect twigl");
}

TEST_F(Twigl, NoiseVanishesAtCornersAndIsSmoothBetween) {
  files.write("a.glsl", R"(vec4 p = vec4(0); vec3 last = vec3(0);
      o.r = float(snoise2D(p.xy) == 0. && snoise4D(p) == 0. && FC.x > 0.);
      for (int i = 0; i < 3000; i++) {
        p += vec4(1, 1.3, -.7, .4) * .002;
        vec3 now = vec3(snoise2D(p.xy), snoise3D(p.xyz), snoise4D(p)), leap = abs(now - last);
        if (i > 0 && max(leap.x, max(leap.y, leap.z)) > .04) o.b = 1.;
        if (min(now.x, min(now.y, now.z)) > .1) o.g = 1.;
        last = now;
      })");
  EXPECT_EQ(pixel("a.glsl"), (Rgb{255, 255, 0}));
}

// The sums are those of twigl's own functions.
TEST_F(Twigl, NoiseHasTwiglsValues) {
  files.write("a.glsl", R"(o = vec4(.5);
      for (float k = 0.; k < 20.; k++) {
        vec4 p = vec4(1.37, .71, -.93, .29) * (k + .3);
        o.rgb += vec3(snoise2D(p.xy), snoise3D(p.xyz), snoise4D(p)) / 8.;
      })");
  expect_pixel("a.glsl", {88, 167, 74}, "--dialect twigl");
}

TEST_F(Dialects, AFileOfOneDemoIsNamedWhenAnotherIsAskedFor) {
  shader("a.glsl", "o = vec4(1);");
  refuses("render a.glsl --demo 3 -o a.png", "a.glsl: there is no demo 3");
}

TEST_F(Dialects, ATransitionHasTwoPicturesAndDefaultsInComments) {
  picture("from.png", {10, 0, 0});
  picture("to.png", {110, 0, 0});
  files.write("a.glsl", R"(uniform ivec2 a /* = ivec2(4, 5) */, b; // = ivec2(6); the rest is a remark
      uniform bool on; // = true
      vec4 transition(vec2 uv) {
        return mix(getFromColor(uv), getToColor(uv), progress) + vec4(0, a.y * b.x, on ? ratio : 0., 0) / 255.;
      })");
  expect_pixel("a.glsl", {35, 30, 2}, "--set startImage=from.png --set endImage=to.png", "--time 0.5");
}

TEST_F(Dialects, ATransitionWithLongCommentsIsReadPromptly) {
  std::string words, comments;
  for (int i = 0; i < 100'000; ++i) {
    words += "uniform ";
    comments += "/**/ ";
  }
  files.write("a.glsl", "// " + words + "\nuniform float " + comments + " a; // = 1.\n" +
                            "vec4 transition(vec2 at) { return vec4(a); }");
  EXPECT_EQ(pixel("a.glsl --missing blank"), (Rgb{255, 255, 255}));
}

TEST_F(Dialects, GhosttyHasATerminalAndACursorThatJumps) {
  shader("a.glsl",
         "o.rgb = vec3(iCurrentCursor != iPreviousCursor, iTimeCursorChange / 255., iPalette[231 - "
         "CURSORSTYLE_BLOCK_HOLLOW].b);");
  expect_pixel("a.glsl", {255, 3, 215}, "", "--time 3.5");
  shader("a.glsl", "o = texture(iChannel0, vec2(1, 0)) * float(iFocus);");
  expect_pixel("a.glsl", {26, 28, 36}, "--missing stand-in");
  picture("shot.png");
  expect_pixel("a.glsl", kLeaf, "--set iChannel0=shot.png");
}

}  // namespace
}  // namespace fragplay::test
