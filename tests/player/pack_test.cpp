#include "bundle/bundle.h"
#include "demo/show.h"
#include "packing.h"

namespace fragplay::test {
namespace {

using Pack = Packing;
using testing::HasSubstr;

TEST_F(Pack, ABundleNeedsNothingElseToGiveTheSamePixels) {
  const Bytes on_cpu = source_picture("cpu");
  const Bytes on_vulkan = source_picture("vulkan");
  const Outcome outcome = try_pack("a.fplay", {});
  EXPECT_THAT(outcome.err, HasSubstr("packing the image 'spots.png'"));
  std::filesystem::remove_all(source_.path());
  EXPECT_TRUE(picture_from(fragplay_command({"render", out_.path("a.fplay")}), "cpu") == on_cpu);
  EXPECT_TRUE(picture_from(fragplay_command({"render", out_.path("a.fplay")}), "vulkan") == on_vulkan);
}

TEST_F(Pack, TakesSeveralSourcesAndWindowDefaultsAndHidesFolders) {
  const std::string other = source_.write("other.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(1); }");
  const std::string path =
      pack("a.fplay", {other, "--size", "800x600", "--length", "9", "--loop", "--full-screen", "--author", "B"});
  const bundle::Reader reader(read_file(path), path);
  ASSERT_EQ(reader.entries().size(), 1U);
  const Demo show = reader.demo(0);
  EXPECT_EQ(show.scene.credits, (Credits{"a", "B"}));
  EXPECT_EQ(show.scene.window, (WindowDefaults{Size{800, 600}, true, 18, true}));
  EXPECT_EQ(show.show->clips.at(1).name, "other.glsl");
  EXPECT_THAT(show.show->load_part(0).scene.media.at(0).paths, testing::ElementsAre("spots.png"));

  const bundle::Reader list(read_file(pack("b.fplay", {other, "--size", "800x600", "--author", "B"})), "b.fplay");
  ASSERT_EQ(list.entries().size(), 2U);
  const Scene scene = list.demo(0).scene;
  EXPECT_EQ(scene.credits, (Credits{"Spots", "B"}));
  EXPECT_EQ(scene.window, (WindowDefaults{Size{800, 600}}));
  EXPECT_THAT(scene.media.at(0).paths, testing::ElementsAre("spots.png"));
}

TEST_F(Pack, GivesTheSameBytesTwiceAndFromItsOwnOutput) {
  const std::string first = pack("a.fplay");
  EXPECT_EQ(read_file(pack("b.fplay")), read_file(first));
  ASSERT_EQ(run_fragplay({"pack", first, "-o", out_.path("c.fplay")}).status, 0);
  EXPECT_EQ(read_file(out_.path("c.fplay")), read_file(first));
}

TEST_F(Pack, KeepsTheChoiceForMissingMedia) {
  std::filesystem::remove(source_.path("art/spots.png"));
  EXPECT_THAT(try_pack("a.fplay", {}).err, HasSubstr("cannot be found"));
  const std::string path = pack("a.fplay", {"--missing", "stand-in"});
  EXPECT_TRUE(picture_from(fragplay_command({"render", path}), "cpu") == source_picture("cpu"));
}

TEST_F(Pack, BadInputLeavesTheOutputAsItWas) {
  const Bytes kept = read_file(pack("a.fplay"));
  for (const char* broken : {"art/spots.png", "trail.glsl"}) {
    source_.write(broken, "nonsense");
    const Outcome outcome = try_pack("a.fplay", {});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(broken));
    EXPECT_EQ(read_file(out_.path("a.fplay")), kept);
  }
}

TEST_F(Pack, NeverWritesOverWhatItReads) {
  for (const char* input : {"image.glsl", "fragplay.toml", "art/spots.png"}) {
    const std::string before = source_.read(input);
    EXPECT_EQ(run_fragplay({"pack", source_.path(), "-o", source_.path(input)}).status, 1) << input;
    EXPECT_EQ(source_.read(input), before);
  }
}

TEST_F(Pack, AHeaderCompilesToTheBundleWhateverItsNames) {
  const Words title{"--title", "*/ \"\n#error\n"};
  const std::string header = pack("3 é;.h", {title[0], title[1], "--header"});
  const std::string program =
      out_.write("main.c",
                 "#include <stdio.h>\n"
                 "int main(void) { return !fwrite(demo_3_____fplay, sizeof demo_3_____fplay, 1, stdout); }");
  const Outcome compiled =
      run({C_COMPILER, "-std=c89", "-include", header, "-include", header, program, "-o", out_.path("main")});
  ASSERT_EQ(compiled.status, 0) << compiled.err;
  EXPECT_EQ(run({out_.path("main")}).out, text_of(read_file(pack("a.fplay", title))));
  EXPECT_EQ(try_pack("a.h", {"--header", "--exe"}).status, 2);
}

}  // namespace
}  // namespace fragplay::test
