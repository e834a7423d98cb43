#include "compiler/preprocessor.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compiling.h"

namespace fragplay::compiler {
namespace {

// The tokens with spaces between, or "line N: cause".
std::string preprocessed(const Project& project) {
  PassCode code;
  try {
    preprocess(project, project.pass_files[0], PassKind::image, code);
  } catch (const SourceFault& fault) {
    return code.lines.place(fault.line) + ": " + fault.cause;
  }
  std::string text;
  for (const Token& token : code.tokens) text.append(text.empty() ? "" : " ").append(token.text);
  return text;
}

std::string preprocessed(std::string_view glsl) { return preprocessed(image_project(glsl, "a")); }

TEST(Preprocessor, SplitsTokensAsGlslDoes) {
  EXPECT_EQ(preprocessed("a+++b>>=1.e-3^^.5f"), "a ++ + b >>= 1.e-3 ^^ .5f");
  EXPECT_EQ(preprocessed("0xE+1 v.x"), "0xE + 1 v . x");
  EXPECT_EQ(preprocessed("#define M -\n-M-1"), "- - - 1");
}

TEST(Preprocessor, CommentsAndSkippedBlocksHoldAnything) {
  EXPECT_EQ(preprocessed("a /* \"é@ */ b // ' $\n#if 0\n` \"\n#nonsense\n#endif\nc"), "a b c");
  EXPECT_EQ(preprocessed("a\xc2\xa0"
                         "b"),
            "a b");
  EXPECT_EQ(preprocessed("a\n@"), "a:2: the character '@' cannot stand here");
}

TEST(Preprocessor, BackslashContinuesAnyLine) {
  EXPECT_EQ(preprocessed("// one \\\n two\nna\\\r\nme\n__LINE__"), "name 5");
  EXPECT_EQ(preprocessed("#define A 1 \\\r 2\rA"), "1 2");
}

TEST(Preprocessor, HasTheBrowsersMacros) {
  EXPECT_EQ(preprocessed("GL_ES __VERSION__ HW_PERFORMANCE VULKAN"), "1 300 1 VULKAN");
  EXPECT_EQ(preprocessed("#version 330 core\nGL_ES __VERSION__"), "GL_ES 330");
  EXPECT_EQ(preprocessed("#line 40\n\n__LINE__"), "41");
}

TEST(Preprocessor, TakesEmptyArguments) {
  EXPECT_EQ(preprocessed("#define F(a, b) [a|b]\n#define G(a) <a>\n#define H() h\nF(,) F((1,2),) G() H()"),
            "[ | ] [ ( 1 , 2 ) | ] < > h");
}

TEST(Preprocessor, ObeysDirectivesAmongArguments) {
  EXPECT_EQ(preprocessed("#define F(a, b) a b\nF(1,\n#if 0\n2\n#else\n3\n#undef F\n#endif\n) F(4)"), "1 3 F ( 4 )");
}

TEST(Preprocessor, RescansWithoutRecursing) {
  EXPECT_EQ(preprocessed("#define x x + 1\n#define F(a) a\nF(F(x))"), "x + 1");
  EXPECT_EQ(preprocessed("#define F(a) a * a\n#define G F\nG(2) F + G"), "2 * 2 F + F");
  EXPECT_EQ(preprocessed("#define F (a) a\nF"), "( a ) a");
}

TEST(Preprocessor, Pastes) {
  EXPECT_EQ(
      preprocessed("#define P(a, b) a##b\n#define N 3\n#define Q(a, b) P(a, b)\nP(vec, N) Q(vec, N) P(, x) P(y,)"),
      "vecN vec3 x y");
}

TEST(Preprocessor, EvaluatesConditions) {
  for (const std::string holds :
       {"2u == 2", "1 + 2 * 3 == 7", "(1 << 4 | 1) == 0x11", "-7 / 2 == -3", "!UNKNOWN", "0 && 1 / 0 || 1",
        "defined GL_ES && !defined(NO)", "010 == 8", "0xFFFFFFFF < 0", "~0 == -1"}) {
    EXPECT_EQ(preprocessed("#if " + holds + "\nyes\n#else\nno\n#endif"), "yes") << holds;
    EXPECT_EQ(preprocessed("#if !(" + holds + ")\nyes\n#elif 1\nno\n#elif 1 / 0\n#endif"), "no") << holds;
  }
  EXPECT_EQ(preprocessed("#if 1.5\n#endif"), "a:1: '1.5' has no meaning here in a condition");
  EXPECT_EQ(preprocessed("\n#if 1"), "a:2: this #if has no #endif");
  EXPECT_EQ(preprocessed("#else"), "a:1: this #else has no #if");
}

TEST(Preprocessor, JoinsCommonAndThePassAsText) {
  Project project = image_project("b */ c\n#endif\nA\n@", "pass");
  project.files.push_back({.name = "common", .text = "#define A 1\n#if A\na /*"});
  project.common = {1};
  EXPECT_EQ(preprocessed(project), "pass:4: the character '@' cannot stand here");
  project.files[0].text.pop_back();
  EXPECT_EQ(preprocessed(project), "a c 1");
}

TEST(Preprocessor, IncludesWhatTheProjectHolds) {
  Project project = image_project("#include \"x//y\"\n#include \"x//y\"\n#if 0\n#include \"no\"\n#endif\nend", "a");
  project.files[0].includes = {{"x//y", 1}};
  project.files.push_back({.name = "y", .text = "y"});
  EXPECT_EQ(preprocessed(project), "y y end");
  project.files[1].text = "#pragma once\ny";
  EXPECT_EQ(preprocessed(project), "y end");
  project.files[1].text = "\n#include \"/etc/hostname\"";
  EXPECT_EQ(preprocessed(project), "y:2: cannot include \"/etc/hostname\"");
  project.files[1].includes = {{"/etc/hostname", 1}};
  EXPECT_EQ(preprocessed(project), "y:2: includes nest past the limit of 32 levels");
}

TEST(Preprocessor, StopsMacrosThatExplode) {
  EXPECT_THAT(preprocessed("#define A0\n" + repeated("#define A$ A@ A@\n", 60) + "A60"),
              HasSubstr("limit of 8000000 tokens"));
  EXPECT_THAT(preprocessed("#define A0\n" + repeated("#define A$ A@\n", 257) + "A257"),
              HasSubstr("limit of 256 levels"));
  EXPECT_THAT(preprocessed("#define P(x) x##x\n#define F(x) P(x)\nF(F(F(F(F(F(F(F(F(F(F(a)))))))))))"),
              HasSubstr("limit of 1024 characters"));
}

}  // namespace
}  // namespace fragplay::compiler
