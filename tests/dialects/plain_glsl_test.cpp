#include "showing.h"

namespace fragplay::test {
namespace {

using PlainGlsl = Dialects;

TEST_F(PlainGlsl, EveryUniformIsAParameter) {
  files.write("a.frag", R"(uniform float level; uniform ivec2 cells = ivec2(3, 7); uniform bool filter;
      void main() { gl_FragColor = vec4(level, float(cells.y) / 255., filter, 1); })");
  expect_pixel("a.frag", {0, 7, 0});
  expect_pixel("a.frag", {51, 9, 255}, "--set level=.2 --set cells=1,9 --set filter=true");
  EXPECT_THAT(fragplay("check a.frag").err, HasSubstr("--set level=VALUE"));
  EXPECT_THAT(fragplay("check a.frag --set level=1").err, testing::Not(HasSubstr("'level'")));
}

TEST_F(PlainGlsl, EverySamplerIsAnInputWithItsSize) {
  leaf_above_black("photo.png");
  files.write("a.frag", R"(uniform sampler2D texture; uniform vec2 textureResolution;
      void main() { gl_FragColor = texture2D(texture, vec2(.5, 1.5) / textureResolution); })");
  expect_pixel("a.frag", kLeaf, "--set texture=photo.png");
  refuses("render a.frag -o a.png", "--set texture=FILE");
  succeeds("pack a.frag --missing blank -o a.fplay");
  EXPECT_EQ(pixel("a.fplay --set texture=photo.png"), kLeaf);
}

TEST_F(PlainGlsl, AParameterHidesOnlyTheSamplerOfItsOwnName) {
  picture("photo.png");
  files.write("a.frag", R"(uniform sampler2D u_tex0, one, other;
      vec4 read(sampler2D one) { return texture2D(other, vec2(.5)); }
      void main() { gl_FragColor = read(u_tex0); })");
  expect_pixel("a.frag", kBlack, "--set u_tex0=photo.png --missing blank");
}

TEST_F(PlainGlsl, AnySamplerOfASandboxShaderIsItsLastFrame) {
  files.write("a.frag", R"(uniform vec2 resolution; uniform sampler2D old;
      void main() { gl_FragColor = texture2D(old, gl_FragCoord.xy / resolution) + 2.4 / 255.; })");
  expect_pixel("a.frag", {8, 8, 8}, "", "--frames 4");
}

TEST_F(PlainGlsl, BlocksGetTheirValues) {
  files.write("a.frag", R"(layout(binding = 0) uniform Host { vec3 iResolution; } ;
      uniform Clock { float unknown, iTime; } clock;
      out vec4 o;
      void main() { o.rgb = vec3(iResolution.x, clock.iTime, clock.unknown) / 255.; })");
  expect_pixel("a.frag", {4, 9, 0}, "", "--time 9");
}

TEST_F(PlainGlsl, TakesWhatDesktopDriversDo) {
  const auto expect = [&](const std::string& declarations, const std::string& body, Rgb expected) {
    files.write("a.frag", declarations + "\nvoid main() { " + body + " }");
    expect_pixel("a.frag", expected);
  };
  expect("layout(location = 1) out vec4 b; layout(location = 0) out vec4 a;", "a.r = b.g = 1.;", {255, 0, 0});
  expect("layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;",
         "gl_FragColor.rg = gl_FragCoord.xy / 255.;", {3, 1, 0});
  expect("", "gl_FragColor = vec4(gl_TexCoord[0].xy * 8. / 255., gl_Color.b, 1);", {7, 2, 255});
  expect("", "int layout = 99999999999; gl_FragColor.r = float(layout == -1);", {255, 0, 0});
  expect("", "int k = 5, n; for (int k = 0; k < 3; k++) if (k > 0) n++; k = n; gl_FragColor.r = float(k) / 255.;",
         {2, 0, 0});
  expect(
      "",
      "vec2[] v = gl_FragCoord.x < 2. ? vec2[](vec2(1), vec2(0)) : vec2[](vec2(0), vec2(1)); gl_FragColor.gb = v[1];",
      {0, 255, 255});
  expect("", "gl_FragColor.rg = step(vec2(sqrt(-gl_FragCoord.x), 0), vec2(1));", {0, 255, 0});
}

TEST_F(PlainGlsl, HasTheVsCodeExtensionsNamesWhichShadertoyLacks) {
  shader("a.glsl", "\n#ifdef SHADER_TOY\no.rg = vec2(iViewMatrix[1][1], iMouseButton.x);\n#endif\no.b = u_time;",
         "uniform float u_time;");
  expect_pixel("a.glsl", {255, 0, 255}, "", "--time 1");
  expect_pixel("a.glsl", kBlack, "--dialect shadertoy", "--time 1");
}

TEST_F(PlainGlsl, InvisibleBytesChangeNothing) {
  shader("a.glsl",
         "// \x83\x5c\no.g = iResol\xe2\x80\x8b"
         "ution.y;");
  EXPECT_EQ(pixel("a.glsl"), (Rgb{0, 255, 0}));
}

}  // namespace
}  // namespace fragplay::test
