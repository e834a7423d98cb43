#include "debug/trace.h"

#include <gmock/gmock.h>

namespace fragplay::debug {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

struct Traced {
  Lines values, findings;  // each as "line: text"
  PixelTrace trace;
};

Traced traced(const std::string& glsl, Pixel pixel = {3, 5}) {
  const compiler::LinedPass pass = compiler::compile_with_lines(compiler::image_project(glsl), 0);
  compiler::validate(pass.module);
  const auto numbered = [&](std::uint32_t line, const std::string& text) {
    return std::to_string(pass.lines[line].number) + ": " + text;
  };
  Traced result;
  result.trace =
      trace_pixel(pass, {.uniforms = {.resolution = {16, 16, 1}, .time = 2}}, pixel, {},
                  [&](std::uint32_t line, const std::string& text) { result.values.push_back(numbered(line, text)); });
  for (const auto& [line, text] : result.trace.findings) result.findings.push_back(numbered(line, text));
  return result;
}

TEST(Trace, NamesEachValueAsTheSourceDoes) {
  const Traced seen = traced(R"(struct Hit { float t; vec2 uv; int id; bool sample; };
      void main() {
        Hit hit = Hit(iTime, gl_FragCoord.xy, -1, true);
        hit.uv.yx = hit.uv;
        float param[2] = float[](1., 2.);
        param[int(iTime) - 1] = 7.;
        mat2 m = mat2(iTime);
        m[1].x = .5;
        uint bits = 1u << 31;
        gl_FragColor = vec4(hit.uv, param[1], m[1].x);
      })");
  EXPECT_THAT(seen.values,
              ElementsAre("3: hit = {t: 2, uv: (3.5, 5.5), id: -1, sample: true}", "4: hit.uv = (5.5, 3.5)",
                          "5: param = [1, 2]", "6: param[1] = 7", "7: m = ((2, 0), (0, 2))", "8: m[1] = (0.5, 2)",
                          "9: bits = 2147483648u", "10: gl_FragColor = (5.5, 3.5, 7, 0.5)"));
  EXPECT_EQ(seen.trace.colour, (Vec4{5.5F, 3.5F, 7, 0.5F}));
  EXPECT_THAT(seen.findings, IsEmpty());
}

TEST(Trace, FollowsOnePixelThroughCallsLoopsAndBranches) {
  const Traced seen = traced(R"(#define HALF(x) ((x) * .5)
      float halve(float x, out int calls) { calls = 1; return HALF(x); }
      void mainImage(out vec4 c, vec2 p) { int n = 0;
        while (p.x > 1.)
          p.x = halve(p.x, n);
        if (p.y < 5.)
          c.g = 1.;
      })");
  EXPECT_THAT(seen.values,
              ElementsAre("3: p = (3.5, 5.5)", "3: n = 0", "4: condition = true", "2: x = 3.5", "2: calls = 1",
                          "2: return = 1.75", "5: n = 1", "5: p = (1.75, 5.5)", "4: condition = true", "2: x = 1.75",
                          "2: calls = 1", "2: return = 0.875", "5: n = 1", "5: p = (0.875, 5.5)",
                          "4: condition = false", "6: condition = false"));
  const auto& watched = seen.trace.watched;
  EXPECT_EQ(watched.back().count, 0U) << "only the pixel below it sets c.g";
  const auto halved = std::ranges::find(watched, "return = 0.875", &PixelTrace::Watched::last);
  ASSERT_NE(halved, watched.end());
  EXPECT_THAT(halved->firsts, ElementsAre("return = 1.75", "return = 0.875"));
}

TEST(Trace, FindsTheNanThatReachesTheColourAmongThoseThatDoNot) {
  const Traced seen = traced(R"(struct Box { int id; vec2 held; };
      void fill(inout Box box, float x) {
        box.held.y = sqrt(x);
      }
      Box copy(Box box) { return box; }
      void mainImage(out vec4 c, vec2 p) {
        float unused = log(-p.x);
        Box box = Box(-1, p);
        fill(box, -p.y);
        float later = acos(p.x);
        c = vec4(copy(box).held.y * 2., unused > later, -2, 1. / floor(p.x / 4.));
      })");
  EXPECT_THAT(seen.findings,
              ElementsAre("3: the colour's NaN arises from sqrt(-5.5)", "11: the colour's infinity arises from 1 / 0",
                          "7: an earlier NaN arises from log(-3.5)"));
  EXPECT_EQ(seen.trace.outcome(), "(NaN, 0, -2, inf)");
}

TEST(Trace, KeepsEachNumbersOriginApart) {
  const auto origin_of = [](const std::string& red) {
    const Traced seen = traced(R"(void mainImage(out vec4 c, vec2 p) { vec2 v[3]; int one = int(iTime) - 1;
        v[one].x = sqrt(-p.x);
        v[one].y = log(-p.x);
        v[2] = vec2(v[one].y, 2);
        v[0] = acos(v[2]);
        c.r = )" + red + "; }");
    return seen.findings.at(0).substr(0, 1);
  };
  EXPECT_EQ(origin_of("v[1].x"), "2");
  EXPECT_EQ(origin_of("(v[1].yx * 2.).x"), "3");
  EXPECT_EQ(origin_of("v[0].x"), "3");
  EXPECT_EQ(origin_of("v[one - 1].y"), "5");
  EXPECT_EQ(origin_of("normalize(v[2]).y"), "3");
}

TEST(Trace, ShowsWhatModfLeavesInItsArgument) {
  EXPECT_THAT(traced("void mainImage(out vec4 c, vec2 p) { float whole; c.r = modf(p.x, whole); }").values,
              testing::Contains("1: whole = 3"));
}

TEST(Trace, PassesOnAnErrorOfItsObserver) {
  const auto pass =
      compiler::compile_with_lines(compiler::image_project("void mainImage(out vec4 c, vec2 p) { c += 1.; }"), 0);
  const auto fail = [](std::uint32_t, const std::string&) { throw Error("", "the disk is full", ""); };
  EXPECT_THROW(std::ignore = trace_pixel(pass, {}, {}, {}, fail), Error);
}

TEST(Trace, SaysWhatKindOfThingMadeANan) {
  const auto finding_of = [](const std::string& body) {
    return traced("void mainImage(out vec4 c, vec2 p) {\n" + body + "\n}").findings;
  };
  EXPECT_THAT(finding_of("c.rg = normalize(floor(p / 8.));"),
              ElementsAre("2: the colour's NaN arises from normalize((0, 0))"));
  EXPECT_THAT(finding_of("c.r = intBitsToFloat(-int(p.x));"),
              ElementsAre("2: the colour's NaN arises from the bits of an integer"));
  EXPECT_THAT(finding_of("float zero = floor(p.x / 8.), big = 1. / zero;\nc.r = big * zero;"),
              ElementsAre("3: the colour's NaN arises from inf * 0"));
  EXPECT_THAT(finding_of("c.r = max(sqrt(-p.x), 0.);"),
              ElementsAre("2: a NaN that the colour does not have arises from sqrt(-3.5)"));
}

TEST(Trace, HasDerivativesAndEndsAtADiscard) {
  const std::string glsl = R"(void mainImage(out vec4 c, vec2 p) {
        float slope = dFdx(p.x * p.x);
        if (p.x < 3.) discard;
        c.r = dFdy(slope * p.y);
      })";
  EXPECT_EQ(traced(glsl).trace.colour, (Vec4{6, 0, 0, 0}));
  const Traced discarded = traced(glsl, {2, 5});
  EXPECT_EQ(discarded.values.back(), "3: condition = true");
  EXPECT_EQ(discarded.trace.outcome(), "discarded");
}

TEST(Trace, GivesUpOnAnEndlessLoopAndKeepsWhatItSaw) {
  for (const Pixel pixel : {Pixel{3, 5}, Pixel{2, 5}}) {  // in the loop, and beside one that is
    const Traced seen =
        traced("void mainImage(out vec4 c, vec2 p) { float seen = 4.; if (p.x > 3.) for (;;) {} }", pixel);
    EXPECT_FALSE(seen.trace.has_ended);
    EXPECT_THAT(seen.trace.outcome(), testing::StartsWith("still running"));
    EXPECT_THAT(seen.values, testing::Contains("1: seen = 4"));
  }
}

TEST(Trace, CanBeCancelled) {
  const auto pass = compiler::compile_with_lines(
      compiler::image_project("void mainImage(out vec4 c, vec2 p) { for (;;) c += 1.; }"), 0);
  std::stop_source stop;
  const auto stop_now = [&](std::uint32_t, const std::string&) { stop.request_stop(); };
  EXPECT_THROW(std::ignore = trace_pixel(pass, {}, {}, {.stop = stop.get_token()}, stop_now), Cancelled);
}

}  // namespace
}  // namespace fragplay::debug
