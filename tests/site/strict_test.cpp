#include "../cli/workplace.h"

namespace fragplay::test {
namespace {

using Strict = Workplace;

TEST_F(Strict, RefusesWhatOnlyFragplayTakes) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"", "o.r = 2 * iTime;", "a.glsl:2"},
      {"", "o.r = fma(iTime, 2., 1.);", "'fma'"},
      {"", "float sample = 1.; o.r = sample;", "reserves the name 'sample'"},
      {"float now = iTime;", "o.r = now;", "the global 'now'"},
      {"struct S { float t; } s = S(iTime);", "o.r = s.t;", "the global 's'"},
      {"#define JOIN(a, b) a##b", "o.r = JOIN(iTi, me);", "##"},
      {"#if UNHEARD_OF\n#endif", "o.r = 1.;", "'UNHEARD_OF'"},
      {"#define A 1.\n#define A 2.", "o.r = A;", "another definition of 'A'"}};
  for (const auto& [before, body, saying] : cases) {
    shader("a.glsl", body, before);
    succeeds("check a.glsl");
    refuses("check --strict a.glsl", saying);
  }
}

TEST_F(Strict, TakesWhatABrowserTakes) {
  for (const char* before : {"float buffer = 1., shared = 2.;", "float fma(float a) { return a; }",
                             "const mat2 m = inverse(mat2(2)); const mat2 n = m * 2.;", "uniform float unfed;",
                             "#define A 1.\n#define A 1.", "#if defined(B) && B\n#endif"}) {
    shader("a.glsl", "o = vec4(iTime, iMouse.x, iFrame, iChannelTime[0]);", before);
    succeeds("check --strict a.glsl");
  }
}

TEST_F(Strict, NamesTheIncludedFile) {
  files.write("part.glsl", "\n\nfloat twice(float x) { return 2 * x; }");
  shader("a.glsl", "o.r = twice(iTime);", "#include \"part.glsl\"");
  refuses("check --strict a.glsl", "part.glsl:3");
}

}  // namespace
}  // namespace fragplay::test
