#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compiling.h"

namespace fragplay::compiler {
namespace {

using ::testing::StartsWith;

TEST(Diagnostics, GiveTheUsersFileLineAndSource) {
  EXPECT_EQ(
      error_of("#define A \\\r\n 1\r\n/*\r\n*/\r\nvoid mainImage(out vec4 o, vec2 p) {\r\n  o.x = buffer; // hm\r\n}"),
      "a.glsl:6: 'buffer': undeclared identifier (column 9)\n     6 | o.x = buffer; // hm\n  correct the shader");
}

TEST(Diagnostics, GiveEachStatementsFirstErrorInTheUsersWords) {
  const std::string errors = error_of(
      "void mainImage(out vec4 o, vec2 p) {\n"
      "o.x = one + also; /* é */ o.y = two;\n"
      "mat2x3 sample; gl_FragCoord.q = sample;\n"
      "int whole = gl_FragCoord(); }");
  EXPECT_THAT(errors, StartsWith("a.glsl:2: 'one': undeclared identifier (column 7)"));
  EXPECT_THAT(errors, HasSubstr("\na.glsl:2: 'two': undeclared identifier (column 33)"));
  EXPECT_THAT(errors, HasSubstr("\na.glsl:3: 'assign': cannot convert from 'mat2x3' to 'float' (column 31)"));
  EXPECT_THAT(errors, HasSubstr("\na.glsl:4: 'gl_FragCoord'"));
  EXPECT_THAT(errors, testing::Not(HasSubstr("'also'")));
}

TEST(Diagnostics, NameHtmlEscapes) {
  EXPECT_THAT(error_in_main("if (p.x &lt; 1.) o.x = 1.;"), HasSubstr("'&lt;' is an HTML escape"));
}

TEST(Diagnostics, BlameCommonAndIncludesThemselves) {
  Project project = image_project("\n#include \"b\"\nvoid mainImage(out vec4 o, vec2 p) {}", "a.glsl");
  project.files[0].includes = {{"b", 2}};
  project.files.push_back({.name = "common.glsl", .text = "\n\nfloat x = vec2(1);"});
  project.files.push_back({.name = "b.glsl", .text = "\n\n\nint int;"});
  EXPECT_THAT(error_of(project), StartsWith("b.glsl:4: syntax error"));
  project.common = {1};
  EXPECT_THAT(error_of(project), StartsWith("common.glsl:3: '=': cannot convert from 'vec2' to 'float'"));
}

TEST(Diagnostics, ExplainFaultsThatHaveNoOneToken) {
  EXPECT_THAT(error_of("float x;"), StartsWith("a.glsl: there is no mainImage function\n  define void mainImage("));
  EXPECT_THAT(error_of("void mainImage(out vec3 o) {}"), HasSubstr("'mainImage' does not have the parameters"));
  EXPECT_THAT(error_of("void mainImage(out vec4 o, vec2 p) {\no.x = 1.;\n"), StartsWith("a.glsl:2: the code ends"));
  EXPECT_THAT(error_of("\nfloat f(float x) { return f(x); }\nvoid mainImage(out vec4 o, vec2 p) { o.x = f(1.); }"),
              StartsWith("a.glsl:2: 'f' calls itself"));
  EXPECT_THAT(error_of("float f();\nvoid mainImage(out vec4 o, vec2 p) { o.x = f(); }"),
              StartsWith("a.glsl:1: 'f' is called, but has no body"));
  EXPECT_THAT(error_in_main("double d = p.x; o.x = float(d * d);"), HasSubstr("64-bit"));
  EXPECT_THAT(error_in_main("o.xy = gl_SamplePosition;"), StartsWith("a.glsl: the shader needs"));
}

TEST(Diagnostics, ABrokenSoundPassNeedNotCostThePicture) {
  Project project = image_project("void mainImage(out vec4 o, vec2 p) {}");
  project.scene.passes.insert(project.scene.passes.begin(), {PassKind::sound, "Sound"});
  project.files.push_back({.name = "sound.glsl", .text = "vec2 mainSound(float t) { return nothing; }"});
  project.pass_files = {1, 0};
  EXPECT_THAT(error_of(project), StartsWith("sound.glsl:1: 'nothing'"));

  std::string notices;
  const Notify note = [&](const std::string& notice) { notices += notice; };
  EXPECT_EQ(compile(project, {.sound = Sound::skip, .notify = note}).modules.size(), 1U);
  EXPECT_EQ(notices, "");
  const Demo demo = compile(project, {.sound = Sound::optional, .notify = note});
  ASSERT_EQ(demo.scene.passes.size(), 1U);
  EXPECT_EQ(demo.scene.passes[0].kind, PassKind::image);
  EXPECT_THAT(notices, StartsWith("no sound: sound.glsl:1: 'nothing'"));
}

}  // namespace
}  // namespace fragplay::compiler
