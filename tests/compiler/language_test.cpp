// What the browser adds to GLSL, seen in the pixels of both renderers and of a bundle.

#include <gtest/gtest.h>

#include "support/pixels.h"

namespace fragplay::test {
namespace {

struct LanguageCase {
  const char* name;
  // Defines `vec3 result(int one)`, in 255ths. `one` is 1, which no compiler can know.
  const char* glsl;
  Rgb expected;
};

const std::array kLanguageCases = std::to_array<LanguageCase>({
    {"LocalsAreZeroedEachTime",
     R"(struct S { float a[2]; mat2 m; };
        vec3 result(int one) {
          vec3 r;
          for (int n; n < 3 * one; n++) {
            float x; S s; int a[3];
            x += 1.; s.a[one] += 2.; s.m[1][1] += 1.; a[one] += 5;
            r += vec3(x, s.a[1] + s.m[1][1], a[1]);
          }
          return r;
        })",
     {3, 9, 15}},
    {"GlobalsAndOwnUniformsAreZero",
     R"(float g; vec2 a[2]; uniform vec3 u, v; uniform Block { float b; }; uniform Named { int n; } named;
        vec3 result(int one) { g += 4.; return vec3(g, a[one].y + 5., 6 + named.n) + u + v + b; })",
     {4, 5, 6}},
    {"OutParametersStartAtZeroAndAreCopiedBack",
     R"(void add(out float x) { x += 2.; }
        void nothing(out vec2, out float y[2]) {}
        vec3 result(int one) {
          float a = 50., c[2] = float[](9., 9.); vec2 b = vec2(60);
          for (int i = 0; i < 3 * one; i++) add(a);
          nothing(b, c);
          return vec3(a, b.y + 1., c[one] + 3.);
        })",
     {2, 1, 3}},
    {"FallingOffTheEndReturnsZero",
     R"(struct S { float x; };
        float f(int n) { if (n > 5) return 77.; }
        S g(int n) { for (; n > 5;) return S(88.); }
        vec3 result(int one) { return vec3(f(one) + 1., g(one).x + 2., f(9 * one)); })",
     {1, 2, 77}},
    {"IndicesAreClamped",
     R"(const vec2 table[3] = vec2[](vec2(1), vec2(2), vec2(3));
        vec3 result(int one) {
          float a[3]; vec3 v = vec3(10, 20, 30); mat2 m = mat2(1, 2, 3, 4);
          a[100 * one] = 7.; v[-one] = 11.;
          return vec3(a[2] + table[uint(-one)].x, v[-5 * one] + v[3 * one], m[9 * one][-one]);
        })",
     {10, 41, 3}},
    {"UndefinedConstantCallsFoldToZero",
     R"(const float k = -2.;
        vec3 result(int one) {
          return vec3(1. + pow(k, 2.) + sqrt(-1.) + log(-1.) + asin(2.) + atan(0., 0.) + normalize(vec2(0)).x,
                      2. + clamp(.5, 1., 0.) + 100. * smoothstep(1., 0., .25), dot(sqrt(vec2(-4, 9)), vec2(1)));
        })",
     {1, 2, 3}},
    {"ConstantsFoldInSinglePrecision",
     "vec3 result(int one) { return vec3(int(.3 / .1), 16777216. + 1. - 16777216., isinf(1. / 0.)); }",
     {3, 0, 1}},
    {"PlainOperandsAreReadLast",
     R"(float g = 1.;
        float bump() { g += 10.; return 100.; }
        vec3 result(int one) {
          float a = float(one), b = a;
          return vec3(a + (a = 5.), vec2(b, b = 3.).x, g + bump());
        })",
     {10, 3, 111}},
    {"ComputedOperandsKeepTheirOrder",
     R"(vec3 result(int one) { int i = one; vec2 v = vec2(one); return vec3(i++ + i++, v.x + v.y++ + v.y, max(i, i = 9)); })",
     {3, 4, 9}},
    {"OnlyLaterWritesMoveARead",
     R"(float g = 1.;
        float bump() { g += 10.; return 0.; }
        vec3 result(int one) {
          float a = float(one), b = a;
          float before = (a = 2.) + a * sin(0. * a), nested = b + (1. + (2. * b++));
          return vec3(before, nested, vec3(bump(), g, 2. * bump()).y);
        })",
     {2, 5, 21}},
    {"LaterNamesAreFree",
     R"(struct T { float length, sampler; };
        float buffer = 1., shared = 2., precise = 3., f16vec2 = 4., VULKAN = 5., _fpOutput = 6., outColor = 7.;
        float fma(float a, float b, float c) { return a + b + c; }
        float bitCount(int x) { return 20.; }
        float texture2D(float x) { return x + x; }
        vec3 result(int one) {
          T t = T(8., 9.); float step = length(vec2(3, 4)), a[2];
          return vec3(fma(buffer, shared, precise) + f16vec2 + VULKAN + _fpOutput + outColor,
                      t.length + t.sampler + step + float(a.length()), bitCount(one) + texture2D(2.));
        })",
     {28, 24, 24}},
    {"FunctionsMayReplaceBuiltInOnesWithOtherResults",
     R"(vec2 fma(const in float a, float b, float c) { return vec2(a + b, c); }
        vec3 result(int one) { return vec3(fma(1., 2., float(one)), 4); })",
     {3, 1, 4}},
    {"OtherFormsOfAReplacedBuiltInFunctionRemain",
     R"(float round(float x) { return round(vec2(x)).x + 10.; }
        vec3 result(int one) { return vec3(round(vec2(round(1.2), 2.2 * float(one))), round(round(vec3(3.2)).z)); })",
     {11, 2, 13}},
    {"StructsAndArraysAreZeroedInLoopHeadsAndUnderTheirOwnName",
     R"(struct Ray { float t; };
        vec3 result(int one) {
          vec3 r;
          for (int n = 0; n < 2 * one; n++) for (Ray a, b[2]; a.t++ < 3.;) r.xy += vec2(1, ++b[one].t);
          Ray Ray;
          return r + Ray.t;
        })",
     {6, 12, 0}},
    {"VariablesMayHideStructs",
     "struct Ray { float t; };\nvec3 result(int one) { float a = 1., Ray = 2., b = Ray + 1.; return vec3(a, Ray, b); }",
     {1, 2, 3}},
    {"UniformsMayBeShadowed",
     R"(float iTimeDelta = 12.; uniform vec2 iResolution;
        vec3 result(int one) { float iTime = 7.; return vec3(iTime, iTimeDelta, iResolution.x + iGlobalTime); })",
     {7, 12, 4}},
    {"LiteralsWrapAndPrecisionIsHigh",
     R"(precision lowp float;
        vec3 result(mediump int one) { lowp float x = 5000.5f; return vec3(0xFFFFFFFF + 2, 3000000000 < 0, x - 4990.5); })",
     {1, 1, 10}},
    {"ConstantsThatCannotFoldStillWork",
     R"(const mat2 inverted = inverse(mat2(.5)); const float twice = 2. * inverted[0][0];
        vec3 result(int one) { return vec3(inverted[1][1], twice, 0); })",
     {2, 4, 0}},
    {"ArraysThatAreWrittenAreNotTables",
     R"(struct P { bool on; int n[2]; };
        int kept[2] = int[](1, 2), changed[2] = int[](3, 4), passed[2] = int[](5, 6);
        const P ps[2] = P[](P(false, int[](7, 8)), P(true, int[](9, 10)));
        void set(inout int x) { x = 60; }
        vec3 result(int one) {
          changed[one]++; set(passed[1]);
          return vec3(kept[one] + changed[one], passed[one], ps[one].on ? ps[one].n[one] : 0);
        })",
     {7, 60, 10}},
    {"DesktopGlslIsAccepted",
     R"(#version 450
        #extension GL_ARB_gpu_shader5 : enable
        float round(float x) { return 33.; };
        float later = iResolution.y;
        vec3 result(int one) { float x[] = {1, 2}; float y; return vec3(x[9 * one] * 2 + later + y, bitCount(7 * one), round(1.)); })",
     {6, 3, 33}},
    {"CoordinatesStartAtTheBottomLeft",
     "vec3 result(int one) { return vec3(gl_FragCoord.xyz * vec3(10, 10, 100)); }",
     {35, 5, 50}},
});

class Language : public ::testing::TestWithParam<LanguageCase> {};

TEST_P(Language, GivesTheBrowsersResult) {
  const Scratch scratch;
  const std::string shader =
      scratch.write("case.glsl", std::string(GetParam().glsl) +
                                     "\nvoid mainImage(out vec4 o, vec2 p) { o.rgb += result(iFrame + 1) / 255.; }");
  EXPECT_EQ(rendered_pixel(shader), GetParam().expected);
  EXPECT_EQ(rendered_pixel(shader, {}, "vulkan"), GetParam().expected);
  const Outcome packed = run_fragplay({"pack", shader, "-o", scratch.path("case.fplay")});
  ASSERT_EQ(packed.status, 0) << packed.err;
  EXPECT_EQ(rendered_pixel(scratch.path("case.fplay")), GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(Cases, Language, ::testing::ValuesIn(kLanguageCases),
                         [](const auto& test) { return test.param.name; });

Rgb pixel_of_shader(const std::string& glsl) {
  const Scratch scratch;
  return rendered_pixel(scratch.write("a.glsl", glsl));
}

TEST(EntryPoint, MayComeFromAMacroOrBeOne) {
  EXPECT_EQ(pixel_of_shader("#define M void mainImage(out vec4 o, vec2 p)\nM { o.r = 1.; }"), (Rgb{255, 0, 0}));
  EXPECT_EQ(pixel_of_shader("#define mainImage(o, p) o.g = p.x / 17.5"), (Rgb{0, 51, 0}));
}

TEST(EntryPoint, MayBeCalledBeforeItsDefinition) {
  EXPECT_EQ(pixel_of_shader("void mainVR(out vec4 o) { mainImage(o, vec2(0)); }\n"
                            "void mainImage(out vec4 o, in vec2 p) { o.b = 1.; }"),
            (Rgb{0, 0, 255}));
}

TEST(EntryPoint, IsOutOfReachOfTheShadersMacrosAndNames) {
  EXPECT_EQ(pixel_of_shader("#define gl_FragCoord 1\n#define xy x\nfloat main(float x) { return x; }\n"
                            "void mainImage(inout vec4 o, const vec2 p) { o.r += main(p.y) * .4; }"),
            (Rgb{51, 0, 0}));
}

TEST(EntryPoint, FailedAssertionsPaintThePixel) {
  const auto asserting = [](const std::string& calls) {
    return pixel_of_shader("void mainImage(out vec4 o, vec2 p) { o = vec4(.2); " + calls + " }");
  };
  EXPECT_EQ(asserting("st_assert(true);"), (Rgb{51, 51, 51}));
  EXPECT_EQ(asserting("st_assert(false);"), (Rgb{255, 0, 0}));
  EXPECT_EQ(asserting("st_assert(false, 1); st_assert(false, 0);"), (Rgb{0, 255, 0}));
  EXPECT_EQ(asserting("st_assert(false, 2); st_assert(false, 1);"), (Rgb{0, 0, 255}));
  EXPECT_EQ(asserting("st_assert(false, -4); st_assert(false, 2);"), (Rgb{255, 255, 0}));
}

}  // namespace
}  // namespace fragplay::test
