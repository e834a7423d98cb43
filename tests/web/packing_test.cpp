#include "page.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(WebPack, ThePlayerTakesAtMost500Kilobytes) {
  pack(shader("o = vec4(1);"));
  EXPECT_LE(folder_.read("demo.html").size(), 500'000U);
}

TEST_F(WebPack, TheTargetMakesAPageOfAnyName) {
  const std::string source = shader("o = vec4(1);");
  pack(source);
  EXPECT_EQ(run_fragplay({"pack", source, "--target", "web", "-o", folder_.path("index")}).status, 0);
  EXPECT_EQ(folder_.read("index"), folder_.read("demo.html"));
}

TEST_F(WebPack, ReplacesOnlyAPageOfItsOwn) {
  const std::string source = shader("o = vec4(1);");
  pack(source);
  EXPECT_EQ(try_pack(source).status, 0);
  folder_.write("demo.html", "<!doctype html>\n<p>My home page");
  EXPECT_THAT(try_pack(source).err, HasSubstr("exists"));
  EXPECT_EQ(folder_.read("demo.html"), "<!doctype html>\n<p>My home page");
}

TEST_F(WebPack, RefusesOptionsThatAPageHasNoUseFor) {
  const std::string source = shader("o = vec4(1);");
  for (const Words& options : std::vector<Words>{
           {"--exe"}, {"--header"}, {"--target", "web", "--gpu-only"}, {"--full-screen"}, {"--size", "64x36"}}) {
    EXPECT_EQ(try_pack(source, options).status, 2) << options.back();
  }
  EXPECT_FALSE(std::filesystem::exists(folder_.entry("demo.html")));
}

TEST_F(WebPack, RefusesAtomicsAndNamesTheScene) {
  const std::string entry = folder_.write("count.glsl", R"(#version 420 core
    uniform float fGlobalTime;
    layout(r32ui) uniform coherent uimage2D[3] computeTex;
    layout(location = 0) out vec4 out_color;
    void main() { out_color = vec4(imageAtomicAdd(computeTex[0], ivec2(0), 1u), fGlobalTime, 0, 1); })");
  EXPECT_THAT(try_pack(entry).err, AllOf(HasSubstr("count.glsl"), HasSubstr("atomics, which WebGL 2 lacks")));
  const Outcome show = try_pack(shader("o = vec4(1);"), {entry, "--length", "5"});
  EXPECT_EQ(show.status, 1);
  EXPECT_THAT(show.err, HasSubstr("scene 2: count.glsl"));
  EXPECT_FALSE(std::filesystem::exists(folder_.entry("demo.html")));
}

TEST_F(WebPack, RefusesTheFunctionsOfLaterVersionsByName) {
  for (const std::string call : {"bitCount(iFrame)", "bitfieldExtract(iFrame, 1, 2)", "findMSB(iFrame)",
                                 "ldexp(p.x, iFrame)", "unpackUnorm4x8(uint(iFrame))", "textureGather(iChannel0, p)"}) {
    const Outcome outcome = try_pack(shader("o = vec4(" + call + ");", "#version 450"), {"--missing", "blank"});
    EXPECT_EQ(outcome.status, 1) << call;
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("image.glsl"), HasSubstr("WebGL 2"), HasSubstr(call.substr(0, call.find('(')))));
  }
}

}  // namespace
}  // namespace fragplay::test
