#include "show_fixture.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ShowMistakes : public Shows {
 protected:
  [[nodiscard]] std::string refusal(const Words& arguments, int status = 1) const {
    const Outcome outcome = run(fragplay_command(arguments), {}, files_.path());
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.err;
  }
};

TEST_F(ShowMistakes, NameTheirLine) {
  write_shader("dial.glsl", "o.r = level * float(count);", "#iUniform float level = 0.\n#iUniform int count = 1");
  const std::pair<const char*, const char*> mistakes[] = {
      {"fade = 3", "'fade' must be from 0 to the scene's length"},
      {"fdae = 1", "'fdae' has no meaning"},
      {"transition = 'red.glsl'", "needs 'fade'"},
      {"demo = 0", "counts from 1"},
      {"set = { levle = 1 }", "has no parameter 'levle'"},
      {"set.level = [1, 2]", "must be a number"},
      {"set.count = 1.5", "takes whole numbers"},
      {"set = 3", "a table is needed"},
      {"keys.level = []", "keyframes"},
      {"keys.level = [{ at = 1 }]", "needs 'at' and 'value'"},
      {"keys.level = [{ at = 1, value = 0 }, { at = 1, value = 1 }]", "must come later"},
      {"keys.level = [{ at = 1, value = 0, curve = 'wavy' }]", "linear, smooth, step"},
      {"keys.level = [{ at = nan, value = 0 }]", "out of range"}};
  for (const auto& [line, words] : mistakes) {
    write_show(scene("red.glsl") + scene("dial.glsl", std::string("length = 2\n") + line));
    EXPECT_THAT(refusal({"check", "."}), AllOf(HasSubstr("fragplay.toml:7:"), HasSubstr(words))) << line;
  }
  const std::pair<std::string, const char*> files[] = {
      {scene("red.glsl", "length = 0"), "toml:3: 'length' must be"},
      {scene("red.glsl", ""), "toml:1: scene 1: red.glsl: has no length"},
      {"[[scene]]\nlength = 1", "toml:1: the scene needs 'source'"},
      {"scene = []", "toml:1: a show has from 1"},
      {"window.length = 3\n" + scene("red.glsl"), "toml:1: a show is as long"},
      {scene("red.glsl") + "[[pass]]", "toml:4: a show has scenes"},
      {"music = 'red.glsl'\n" + scene("red.glsl"), "has no Sound pass"}};
  for (const auto& [toml, words] : files) {
    write_show(toml);
    EXPECT_THAT(refusal({"check", "."}), HasSubstr(words));
  }
}

TEST_F(ShowMistakes, ABrokenSceneIsNamedBeforeAnythingIsWritten) {
  write_shader("broken.glsl", "o = absent;");
  for (const auto& [source, words] :
       {std::pair{"broken.glsl", "broken.glsl:2"}, {"gone.glsl", "gone.glsl"}, {".", "is a show itself"}}) {
    write_show(scene("red.glsl") + scene("red.glsl") + scene(source));
    for (const Words& command :
         {Words{"check", "."}, {"render", ".", "-o", "out.png"}, {"pack", ".", "-o", "out.fplay"}}) {
      EXPECT_THAT(refusal(command), AllOf(HasSubstr("fragplay.toml:8: scene 3: "), HasSubstr(words)));
    }
  }
  EXPECT_FALSE(std::filesystem::exists(files_.entry("out.png")));
  write_show(scene("red.glsl") + scene("red.glsl", "length = 1\nfade = 1\ntransition = 'blue.glsl'"));
  EXPECT_THAT(refusal({"check", "."}),
              AllOf(HasSubstr("toml:8: scene 2: "), HasSubstr("blue.glsl: is not a transition")));
  EXPECT_THAT(refusal({"pack", "red.glsl", "broken.glsl", "--length", "1", "-o", "out.fplay"}),
              HasSubstr("scene 2: broken.glsl:2"));
}

TEST_F(ShowMistakes, NoScenesFileIsOverwrittenOrPassedOnFromOutside) {
  const Scratch outside;
  succeed({"render", "green.glsl", "--size", "2x2", "-o", "green.png"});
  write_shader("photo.glsl", "o = texture(iChannel0, p);");
  write_show(scene("red.glsl") + scene("photo.glsl", "length = 1\nset.iChannel0 = 'green.png'"));
  EXPECT_THAT(refusal({"render", ".", "-o", "green.png"}), HasSubstr("green.png"));

  const std::string secret = outside.write("secret.png", files_.read("green.png"));
  write_show(scene("photo.glsl", "length = 1\nset.iChannel0 = '" + secret + "'"));
  EXPECT_THAT(refusal({"pack", ".", "-o", "out.fplay"}), HasSubstr("outside its own folder"));
  EXPECT_THAT(refusal({"import", ".", "copy"}), HasSubstr("outside its own folder"));
}

TEST_F(ShowMistakes, OptionsThatChangeNothingAreRefused) {
  EXPECT_THAT(refusal({"pack", "red.glsl", "blue.glsl", "--shuffle", "-o", "out.fplay"}, 2), HasSubstr("--shuffle"));
  EXPECT_THAT(refusal({"pack", "red.glsl", "--length", "2", "--fade", "1", "-o", "out.fplay"}, 2), HasSubstr("--fade"));
  write_show(scene("red.glsl"));
  EXPECT_THAT(refusal({"pack", ".", "--length", "2", "-o", "out.fplay"}, 2), HasSubstr("--length"));
  EXPECT_THAT(refusal({"render", ".", "--set", "speed=2", "-o", "out.png"}), HasSubstr("has no scene with 'speed'"));
}

}  // namespace
}  // namespace fragplay::test
