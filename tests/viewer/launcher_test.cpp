#include "viewer_run.h"

namespace fragplay::test {
namespace {

TEST_P(OnBothBackEnds, AFolderOpensAsAGridFromWhichShadersPlay) {
  files.write("many/a.glsl", plain_shader(kRed));
  files.write("many/b.glsl", plain_shader(kGreen));
  for (int i = 0; i < 1000; ++i) files.write("many/c" + std::to_string(i) + ".glsl", "broken");
  files.write("many/z.glsl", plain_shader(kBlue));
  start({"many", "--size", "600x400"});
  ASSERT_TRUE(shows(kFirstCard, kCardRow, kRed));
  ASSERT_TRUE(shows(kSecondCard, kCardRow, kGreen));
  desktop.click(kSecondCard, kCardRow);
  ASSERT_TRUE(shows(5, 5, kGreen));
  desktop.key("Prior");
  ASSERT_TRUE(shows(5, 5, kRed));
  save("many/a.glsl", plain_shader(kWhite));
  ASSERT_TRUE(shows(5, 5, kWhite));
  desktop.act({"key", "g", "End", "Return"});
  ASSERT_TRUE(shows(5, 5, kBlue));
  quit();
}

TEST_F(ViewerRun, PlaysWhatIsDroppedPastedOrChosenAndRemembersTheFiles) {
  const Words state{"XDG_STATE_HOME=" + files.path("state")};
  start({"--size", "600x400"}, state);
  ASSERT_TRUE(is_titled("fragplay"));
  desktop.drop(files.write("dropped.glsl", plain_shader(kRed)));
  ASSERT_TRUE(shows(5, 5, kRed));

  paste(plain_shader(kGreen));
  ASSERT_TRUE(shows(5, 5, kGreen));

  files.write("chosen.glsl", plain_shader(kBlue));
  desktop.key("o");
  desktop.act({"type", "chosen.glsl"});
  desktop.key("Return");
  ASSERT_TRUE(shows(5, 5, kBlue));
  quit();

  start({"--size", "600x400"}, state);
  desktop.act({"key", "End", "Return"});
  ASSERT_TRUE(is_titled("dropped - fragplay"));
  quit();
}

TEST_F(ViewerRun, TheGalleryIsBuiltIn) {
  start({"--size", "600x400"});
  // Neither the backdrop nor an empty card, which are both nearly grey.
  ASSERT_TRUE(eventually([&] {
    const Rgb colour = desktop.pixel(kSecondCard, kCardRow);
    return std::ranges::max(colour) - std::ranges::min(colour) > 25;
  }));
  desktop.key("Return");
  ASSERT_TRUE(is_titled("Aurora - fragplay"));
  quit();
}

TEST_F(ViewerRun, ATitleStaysTextAndEveryPanelFitsATinyWindow) {
  start({files.write("odd.glsl", "// Title: %s%n ##x \x1b[2J\n#iUniform vec2 v = vec2(1e30)\n" + plain_shader(kRed)),
         "--overlay", "always"});
  ASSERT_TRUE(eventually([&] { return desktop.title().starts_with("%s%n ##x "); }));
  EXPECT_EQ(desktop.title().find('\x1b'), std::string::npos);
  desktop.act({"windowsize", "@", "3", "2"});
  ASSERT_TRUE(eventually([&] { return desktop.size().width < 100; }));
  desktop.act({"key", "--delay", "60", "F1", "Escape", "o", "Escape", "g", "F1", "Escape", "Return"});
  ASSERT_TRUE(is_titled("Aurora - fragplay"));
  quit();
}

}  // namespace
}  // namespace fragplay::test
