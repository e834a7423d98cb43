#include "../cli/workplace.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::Not;

class SiteExport : public Workplace {
 protected:
  void expect_exported(const std::string& source, Rgb expected, const std::string& playing = "") const {
    succeeds("export " + source + " -o out.json");
    succeeds("check --strict out.json");
    EXPECT_EQ(pixel(source + " " + playing), expected);
    EXPECT_EQ(pixel("out.json " + playing), expected);
  }

  [[nodiscard]] bool has_output() const { return std::filesystem::exists(files.path() + "/out.json"); }
};

TEST_F(SiteExport, FlattensIncludesWithTheirCommentsAndFixesParameters) {
  files.write("part.glsl", "// Gr\u00fc\u00dfe\nfloat twice(float x) { return 2. * x; } /* kept */\n");
  shader("a.glsl", "o.r = twice(level) / 255.;", "#include \"part.glsl\"\n#iUniform float level = 4. in { 0., 9. }");
  expect_exported("a.glsl", {8, 0, 0});
  succeeds("export a.glsl --set level=7 -o out.glsl");
  EXPECT_THAT(files.read("out.glsl"), AllOf(HasSubstr("// Gr\u00fc\u00dfe\n"), HasSubstr("/* kept */"),
                                            HasSubstr("const float level = 7.;"), Not(HasSubstr("#i"))));
  EXPECT_EQ(pixel("out.glsl"), (Rgb{14, 0, 0}));
}

TEST_F(SiteExport, AFileThatIsIncludedOnceIsThereWhicheverBranchIsTaken) {
  files.write("part.glsl", "#pragma once\nfloat level() { return 9. / 255.; }");
  for (const std::string condition : {"0", "1"}) {
    shader("a.glsl", "o.r = level();",
           "#if " + condition + "\n#include \"part.glsl\"\n#endif\n/* #2 */ #include \"part.glsl\"");
    expect_exported("a.glsl", {9, 0, 0});
  }
}

TEST_F(SiteExport, KeepsPassesCommonAndCredits) {
  files.write("p/common.glsl", "const float kStep = 3. / 255.;");
  shader("p/sum.glsl", "o = texture(iChannel2, p / iResolution.xy) + kStep;");
  shader("p/image.glsl", kShow);
  files.write("p/fragplay.toml", R"(title = 'A "sum"'
      common = 'common.glsl'
      pass = [{ buffer = 'sum', code = 'sum.glsl', channel2.buffer = 'sum' },
              { code = 'image.glsl', channel0.buffer = 'sum' }])");
  expect_exported("p", {12, 12, 12}, "--frames 4");
  EXPECT_THAT(files.read("out.json"), AllOf(HasSubstr(R"("A \"sum\"")"), HasSubstr("Buffer A"), HasSubstr("Common")));
  refuses("export p -o out.glsl", "export it as a .json file");
}

TEST_F(SiteExport, WritesKeyframesAsExpressions) {
  shader("p/image.glsl", "o.r = level / 255.;");
  files.write("p/fragplay.toml", R"(pass = [{ code = 'image.glsl' }]
      [[parameter]]
      name = 'level'
      type = 'float'
      keys = [{ at = 1, value = 10 }, { at = 3, value = 30 }, { at = 5, value = 90, curve = 'step' }])");
  expect_exported("p", {10, 0, 0});
  expect_exported("p", {20, 0, 0}, "--time 2");
  expect_exported("p", {30, 0, 0}, "--time 4");
  expect_exported("p", {90, 0, 0}, "--time 6");
}

TEST_F(SiteExport, WrapsOtherDialects) {
  files.write("a.fs", R"(/*{"INPUTS": [{"NAME": "gain", "TYPE": "float", "DEFAULT": 2}]}*/
      struct Moment { float time; } now = Moment(TIME);
      void main() { gl_FragColor = vec4(now.time * gain, RENDERSIZE.x, isf_FragNormCoord.x * 8., 0) / 255.; })");
  expect_exported("a.fs", {6, 4, 7}, "--time 3");
  files.write("b.glsl", R"(#version 410 core
      uniform float fGlobalTime; uniform sampler2D texPreviousFrame; layout(location = 0) out vec4 out_color;
      void main() { out_color = texture(texPreviousFrame, vec2(.5)) + fGlobalTime / 255.; })");
  expect_exported("b.glsl", {3, 3, 3}, "--frames 3 --fps 1");
  files.write("t.glsl", "o.rgb = vec3(FC.x + .5, t + r.y, 0) / 255.;");
  expect_exported("t.glsl", {4, 7, 0}, "--time 5");
}

TEST_F(SiteExport, NamesWhatTheSiteCannotHoldAndWritesNothing) {
  picture("leaf.png");
  shader("a.glsl", kShow, "#iChannel0 \"file://leaf.png\"");
  refuses("export a.glsl -o out.json", "a file of your own: 'leaf.png'");

  shader("p/any.glsl", "o.r = 1.;");
  std::string toml;
  for (const char name : std::string_view("abcde")) {
    toml += std::string("[[pass]]\ncode = 'any.glsl'\nbuffer = '") + name + "'\n";
  }
  files.write("p/fragplay.toml", toml + "[[pass]]\ncode = 'any.glsl'");
  refuses("export p -o out.json", "a fifth buffer: 'e'");

  files.write("b.glsl", R"(#version 420 core
      uniform float fGlobalTime; layout(r32ui) uniform uimage2D[3] computeTex;
      void main() { imageAtomicAdd(computeTex[0], ivec2(0), 1u); })");
  refuses("export b.glsl -o out.json", "storage images");
  EXPECT_FALSE(has_output());
  succeeds("export a.glsl --missing blank -o out.json");
  EXPECT_TRUE(has_output());
}

TEST_F(SiteExport, FailsOnCodeThatTheSiteRefusesButWritesIt) {
  shader("a.glsl", "o.r = 2 * iTime;");
  refuses("export a.glsl -o out.json", "a.glsl:2");
  EXPECT_THAT(files.read("out.json"), HasSubstr("2 * iTime"));
}

TEST_F(SiteExport, LosesAndLeaksNoFile) {
  shader("p/a.glsl", "o.r = 1.;");
  const std::string text = files.read("p/a.glsl");
  EXPECT_NE(fragplay("export p/a.glsl -o p/a.glsl").status, 0);
  EXPECT_EQ(files.read("p/a.glsl"), text);
  succeeds("pack p/a.glsl -o a.fplay");
  refuses("export a.fplay -o out.json", "holds no GLSL");

  files.write("private.txt", "// private");
  shader("p/a.glsl", "o.r = 1.;", "#include \"../private.txt\"");
  refuses("export p/a.glsl -o out.json", "private.txt");
  shader("p/a.glsl", "o.r = 1.;", "#include \"../private.txt\"\n#iChannel0 \"file://../private.txt\"");
  refuses("export p/a.glsl --missing blank -o out.json", "private.txt");
  EXPECT_FALSE(has_output());
}

}  // namespace
}  // namespace fragplay::test
