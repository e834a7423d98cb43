#include <nlohmann/json.hpp>

#include "reading.h"
#include "support/system.h"

namespace fragplay::test {
namespace {

std::string flat_shader(int red) {
  return "void mainImage(out vec4 o, vec2 p) { o.r = " + std::to_string(red) + ". / 255.; }";
}

TEST(Playlist, AFolderIsListedWithoutReadingItsFiles) {
  const Scratch scratch;
  scratch.write("b.FRAG", flat_shader(2));
  scratch.write("a.glsl", flat_shader(1));
  scratch.write("c/fragplay.toml", "broken");
  scratch.write("notes.txt", "");
  scratch.write(".hidden.glsl", "");
  int reads = 0;
  const auto playlist = sources::Playlist::open(scratch.path(), [&](const std::string&) { ++reads; });
  EXPECT_EQ(reads, 0);
  ASSERT_EQ(playlist.size(), 3U);
  EXPECT_EQ(playlist.entries()[2].title, "c");
  EXPECT_EQ(rendered_pixel(scratch.path())[0], 1);
  EXPECT_EQ(rendered_pixel(scratch.path(), {"--demo", "2"})[0], 2);
  EXPECT_THAT(run_fragplay({"check", scratch.path(), "--demo", "4"}).err, HasSubstr("--demo 1 to 3"));
}

TEST(Playlist, TakesPastedText) {
  for (const std::string& text : {flat_shader(1), "```glsl\r\n" + flat_shader(1) + "\r\n```\r\n",
                                  json_shader(json_pass("image", flat_shader(1)))}) {
    const Demo demo = sources::Playlist::from_bytes({text.begin(), text.end()}, "pasted").load(0, {});
    EXPECT_EQ(demo.modules.at(0), compiler::compile_image(flat_shader(1)));
  }
}

TEST(Playlist, PlaysBareModulesOnceTheyAreValid) {
  const Scratch scratch;
  Spirv module = compiler::compile_image(flat_shader(7));
  const std::string spv = scratch.write("a.SPV", text_of(bytes_of(module)));
  EXPECT_EQ(rendered_pixel(spv)[0], 7);
  ASSERT_EQ(run_fragplay({"yariv", "encode", spv, scratch.path("a.yariv")}).status, 0);
  EXPECT_EQ(rendered_pixel(scratch.path("a.yariv"))[0], 7);

  module.pop_back();
  EXPECT_THAT(error_of_loading(scratch.write("cut.spv", text_of(bytes_of(module)))),
              HasSubstr("cut.spv: Image: the module is not valid SPIR-V"));
  EXPECT_THAT(error_of_loading(kDevice), HasSubstr("is a device"));
}

TEST(Playlist, RefusesModulesThatAreNone) {
  const Scratch scratch;
  EXPECT_THAT(error_of_loading(scratch.write("a.spv", "text")), HasSubstr("a.spv: is not a SPIR-V module"));
  EXPECT_THAT(error_of_loading(scratch.write("a.yariv", "text")), HasSubstr("a.yariv: is cut short, damaged or not"));
}

TEST(Check, ReportsEverySourceInOrderAndFailsIfOneDoes) {
  const Scratch scratch;
  const std::string good = scratch.write("good.json", json_shader(json_pass("image", kEmptyShader), "\\u001b[2J"));
  const std::string bad = scratch.write("bad.glsl", "\n#error \x1b[2J");
  EXPECT_EQ(run_fragplay({"check", good}).out, good + ": ok\n");
  EXPECT_EQ(run_fragplay({"check", good}).status, 0);

  const Outcome outcome = run_fragplay({"check", bad, scratch.path("absent.glsl"), good, "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("1 of 3 passed"));
  EXPECT_EQ((outcome.out + outcome.err).find('\x1b'), std::string::npos);
  const auto report = nlohmann::json::parse(outcome.out);
  ASSERT_EQ(report.size(), 3U);
  EXPECT_EQ(report[0]["error"]["file"], bad + ":2");
  EXPECT_EQ(report[1]["ok"], false);
  EXPECT_EQ(report[2]["ok"], true);
  EXPECT_EQ(report[2]["title"], "\x1b[2J");
}

}  // namespace
}  // namespace fragplay::test
