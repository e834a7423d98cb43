#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/process.h"

namespace fragplay::test {
namespace {

using testing::HasSubstr;

// Nearly all of its work is on lines 2 and 3 of lib.glsl, for both passes.
class DebugCommands : public testing::Test {
 protected:
  DebugCommands() {
    files.write("lib.glsl",
                "\xef\xbb\xbf"
                "float grind(float x) {\r\n"
                "  for (int i = 0; i < 500; i++)\r\n"
                "    x = sin(x * 3. + cos(x)) + atan(x, 2.);\r\n"
                "  return x;\r\n}\r\n");
    files.write("state.glsl", R"(#include "lib.glsl"
        void mainImage(out vec4 c, vec2 p) {
          float before = texelFetch(iChannel0, ivec2(p), 0).r;
          c = vec4(before + 1., sqrt(1.5 - before), 0, iFrame > 2 ? grind(p.x) : 0.);
        })");
    files.write("image.glsl", R"(#include "lib.glsl"
        void mainImage(out vec4 c, vec2 p) {
          c = texelFetch(iChannel0, ivec2(p), 0);
          if (iFrame > 2) c.r = grind(p.y);
        })");
    files.write("fragplay.toml",
                "[[pass]]\ncode = 'state.glsl'\nbuffer = 'State'\nchannel0 = { buffer = 'State' }\n"
                "[[pass]]\ncode = 'image.glsl'\nchannel0 = { buffer = 'State' }\n");
  }

  Outcome fragplay(Words arguments) const {
    arguments.insert(arguments.end(), {"--size", "64x32"});
    return run(fragplay_command(arguments), {}, files.path());
  }

  Scratch files;
};

TEST_F(DebugCommands, ATraceGoesThroughEachPassOfTheLastFrame) {
  const Outcome traced = fragplay({"dump", "fragplay.toml", "--frames", "3", "--trace", "41,13"});
  EXPECT_EQ(traced.status, 0) << traced.err;
  for (const char* line : {"state.glsl:3: before = 2", "state.glsl:4: the colour's NaN arises from sqrt(-0.5)",
                           "image.glsl:3: p = (41.5, 13.5)", "result: (3, NaN, 0, 0)",
                           "image.glsl:3: the colour's NaN arises from a texel that it reads"}) {
    EXPECT_THAT(traced.out, HasSubstr(line));
  }
}

TEST_F(DebugCommands, ATraceOfAShowIsThatOfItsScene) {
  files.write("show.toml", "[[scene]]\nsource = 'fragplay.toml'\nlength = 5\n");
  EXPECT_THAT(fragplay({"dump", "show.toml", "--trace", "1,1"}).out, HasSubstr("state.glsl:3: before = 0"));
}

TEST_F(DebugCommands, LinesShareOutTheTimeOfAllPassesOnAnyBackEnd) {
  for (const char* backend : {"cpu", "vulkan"}) {
    const Outcome timed = fragplay({"bench", ".", "--lines", "--json", "--frames", "3", "--backend", backend});
    ASSERT_EQ(timed.status, 0) << timed.err;
    const nlohmann::json lines = nlohmann::json::parse(timed.out).at("lines");
    EXPECT_THAT(lines.at(0).at("file").get<std::string>(), testing::EndsWith("lib.glsl"));
    EXPECT_EQ(lines.at(0).at("line"), 3);
    EXPECT_GT(lines.at(0).at("share").get<double>(), 0.6) << "the passes' samples are added up";
    double total = 0;
    for (const auto& line : lines) total += line.at("share").get<double>();
    EXPECT_LE(total, 1 + 1e-9);
  }
  EXPECT_THAT(fragplay({"bench", ".", "--lines", "--frames", "3"}).out, HasSubstr("lib.glsl:3"));
}

TEST_F(DebugCommands, ABundleHasNoLines) {
  ASSERT_EQ(run_fragplay({"pack", files.path(), "-o", files.path("a.fplay")}).status, 0);
  const Outcome timed = fragplay({"bench", "a.fplay", "--lines"});
  EXPECT_EQ(timed.status, 1);
  EXPECT_THAT(timed.err, HasSubstr("a.fplay: holds no source"));
}

}  // namespace
}  // namespace fragplay::test
