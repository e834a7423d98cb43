#include "../media/samples.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

class Making : public ViewerRun {
 protected:
  // In a window of 600 x 400: the first control of the settings, its Reset button, and a place that no panel covers.
  static constexpr int kControlX = 565, kControlY = 58, kResetY = 30, kFreeX = 100, kFreeY = 280;

  void start_with(Words arguments) {
    arguments.append_range(Words{"--size", "600x400", "--overlay", "always"});
    start(arguments,
          {"XDG_STATE_HOME=" + files.path("state"), "HOME=" + files.path(), "FRAGPLAY_EDITOR=" + files.path("editor")});
  }

  [[nodiscard]] testing::AssertionResult plays(Rgb colour) { return shows(kFreeX, kFreeY, colour); }
  [[nodiscard]] bool comes_to_hold(const std::string& file, const std::string& text) {
    return eventually([&] { return std::filesystem::exists(files.entry(file)) && files.read(file).contains(text); });
  }

  void move_the_slider() {
    ASSERT_TRUE(plays(kRed));
    ASSERT_TRUE(eventually([&] { return desktop.pixel(kControlX, kControlY) != kRed; }));
    desktop.click(kControlX, kControlY);
    ASSERT_TRUE(plays(kGreen));
  }

  const std::string slider_ =
      "#iUniform float on = 0. in { 0., 1. } step 1.\n" + image_shader("c = vec4(1. - on, on, 0, 1);");
  const std::string sampler_ = image_shader("c = texture(iChannel0, vec2(.5));");
};

TEST_F(Making, ASliderComesBackUntilItIsResetOrSaved) {
  const std::string file = files.write("a.glsl", slider_);
  start_with({file});
  move_the_slider();
  quit();
  EXPECT_EQ(files.read("a.glsl"), slider_);

  start_with({file});
  ASSERT_TRUE(plays(kGreen));
  desktop.click(kControlX - 10, kResetY);
  ASSERT_TRUE(plays(kRed));
  quit();

  start_with({file});
  move_the_slider();
  desktop.key("ctrl+s");
  EXPECT_TRUE(comes_to_hold("a.glsl", "#iUniform float on = 1.0 in { 0., 1. } step 1.\n"));
  quit();
  EXPECT_TRUE(std::filesystem::is_empty(files.entry("state/fragplay/unsaved")));
}

TEST_F(Making, APictureIsDroppedOrPickedAndThenSaved) {
  const std::string green = files.write("green.png", text_of(png_of({1, 1}, 3, {0, 255, 0})));
  files.write("blue.png", text_of(png_of({1, 1}, 3, {0, 0, 255})));
  files.write("red.png", text_of(png_of({1, 1}, 3, {255, 0, 0})));
  const std::string file = files.write("a.glsl", "#iChannel0 \"red.png\"\n" + sampler_);
  start_with({file});
  ASSERT_TRUE(plays(kRed));
  desktop.drop(green);
  ASSERT_TRUE(plays(kGreen));
  for (const Rgb colour : {kWhite, kGreen}) {
    save("green.png", std::string(text_of(png_of({1, 1}, 3, Bytes(colour.begin(), colour.end())))));
    ASSERT_TRUE(plays(colour));
  }
  quit();

  start_with({file});
  ASSERT_TRUE(plays(kGreen));
  desktop.click(kControlX, kControlY);
  desktop.click(kControlX - 100, kControlY + 30);  // A file…
  desktop.act({"type", "blue.png"});
  desktop.key("Return");
  ASSERT_TRUE(plays(kBlue));
  desktop.key("ctrl+s");
  EXPECT_TRUE(comes_to_hold("a.glsl", "#iChannel0 \"blue.png\"\n" + sampler_));
  ASSERT_TRUE(plays(kBlue));
  quit();
}

TEST_F(Making, AnUnsavedInputOutlastsAMistakeInTheCode) {
  files.write("red.png", text_of(png_of({1, 1}, 3, {255, 0, 0})));
  const std::string code = "#iChannel0 \"red.png\"\n" + sampler_;
  start_with({files.write("a.glsl", code)});
  ASSERT_TRUE(plays(kRed));
  desktop.drop(files.write("green.png", text_of(png_of({1, 1}, 3, {0, 255, 0}))));
  ASSERT_TRUE(plays(kGreen));
  quit();
  start_with({files.write("a.glsl", code + "mistake")});
  // With the input, without it, and with it again.
  ASSERT_TRUE(eventually([&] { return std::ranges::count(program->err(), '|') >= 3; })) << program->err();
  save("a.glsl", code);
  ASSERT_TRUE(plays(kGreen));
  quit();
}

TEST_F(Making, AnUnsavedInputThatHasGoneBadDoesNotLockTheDemo) {
  const Bytes green = png_of({1, 1}, 3, {0, 255, 0});
  files.write("red.png", text_of(png_of({1, 1}, 3, {255, 0, 0})));
  const std::string file = files.write("a.glsl", "#iChannel0 \"red.png\"\n" + sampler_);
  start_with({file});
  ASSERT_TRUE(plays(kRed));
  desktop.drop(files.write("green.png", text_of(green)));
  ASSERT_TRUE(plays(kGreen));
  quit();
  files.write("green.png", text_of(green).substr(0, 40));
  start_with({file});
  ASSERT_TRUE(says("without your unsaved inputs"));
  ASSERT_TRUE(plays(kRed));
  quit();
}

TEST_F(Making, PastedCodeBecomesAProjectThatTheEditorOpens) {
  std::filesystem::permissions(files.write("editor", "#!/bin/sh\necho \"$1\" >\"$HOME/edited\"\n"),
                               std::filesystem::perms::owner_all);
  start_with({});
  paste(slider_);
  move_the_slider();
  desktop.key("ctrl+s");
  desktop.act({"type", "my $(idea)"});
  desktop.key("Return");
  ASSERT_TRUE(is_titled("my $(idea) - fragplay"));
  ASSERT_TRUE(plays(kGreen));
  desktop.key("e");
  EXPECT_TRUE(comes_to_hold("edited", "/my $(idea)/"));
  EXPECT_THAT(files.read("edited"), testing::EndsWith(".glsl\n"));
  quit();
}

TEST_F(Making, TheNewButtonWritesAProjectBesideAnyOther) {
  files.write("shader/image.glsl", "mine");
  start_with({});
  desktop.click(370, 30);
  desktop.key("Return");
  ASSERT_TRUE(is_titled("shader-2 - fragplay"));
  EXPECT_EQ(files.read("shader/image.glsl"), "mine");
  quit();
}

TEST_F(Making, AGameHasItsPictureUntilThePointerReachesAnEdge) {
  start({files.write("game.glsl", "#iKeyboard\n" + image_shader("c = vec4(1, isKeyDown(65), iMouse.x > 0., 1);")),
         "--size", "600x400", "--overlay", "auto"});
  ASSERT_TRUE(shows(20, 20, kRed));
  desktop.point_at(300, 200);
  desktop.point_at(20, 100);
  desktop.act({"sleep", "0.3", "keydown", "a"});
  ASSERT_TRUE(shows(300, 200, {255, 255, 0}));
  EXPECT_EQ(desktop.pixel(20, 20), (Rgb{255, 255, 0}));
  desktop.point_at(300, 390);
  EXPECT_TRUE(eventually([&] { return desktop.pixel(20, 20)[0] < 100; }));
  desktop.act({"keyup", "a"});
  quit();
}

TEST_F(Making, EscapeLeavesFullScreenBeforeItQuits) {
  start({files.write("a.glsl", plain_shader(kRed))});
  desktop.key("F11");
  ASSERT_TRUE(eventually([&] { return desktop.size() == Desktop::kScreen; }));
  desktop.key("Escape");
  ASSERT_TRUE(eventually([&] { return desktop.size() != Desktop::kScreen; }));
  ASSERT_TRUE(shows(kRed));
  quit();
}

}  // namespace
}  // namespace fragplay::test
