#include "viewer_run.h"

namespace fragplay::test {
namespace {

// The error panel is dark red, and lies above where the transport bar would be.
bool shows_error_panel(const Desktop& desktop, int y) {
  // Which pixels its letters cover depends on the version of Dear ImGui.
  return std::ranges::any_of(std::array{150, 155, 160, 165, 170}, [&](int x) {
    const Rgb colour = desktop.pixel(x, y);
    return colour[0] > 40 && colour[0] < 70 && colour[1] < 40;
  });
}

std::string png_of(Rgb colour) {
  const Scratch files;
  run_fragplay({"render", files.write("a.glsl", plain_shader(colour)), "--size", "1x1", "-o", files.path("a.png")});
  return files.read("a.png");
}

TEST_P(OnBothBackEnds, TheLastOfTenSavesWinsAndABrokenOneKeepsThePicture) {
  start({files.write("live.glsl", plain_shader(kRed)), "--overlay", "auto"});
  ASSERT_TRUE(shows(kRed));
  for (int i = 1; i <= 10; ++i) {
    save("live.glsl", plain_shader({0, 200 + i, 0}));
    if (i % 4 == 0) {
      ASSERT_TRUE(shows({0, 200 + i, 0}));
    }
  }
  ASSERT_TRUE(shows({0, 210, 0}));

  save("live.glsl", image_shader("\nc = missing;"));
  ASSERT_TRUE(says("live.glsl:3"));
  ASSERT_TRUE(eventually([&] { return shows_error_panel(desktop, 133); }));
  ASSERT_TRUE(shows(160, 195, {0, 210, 0}));
  files.write("live.glsl", plain_shader(kBlue));
  ASSERT_TRUE(shows(160, 133, kBlue));
  quit();
}

TEST_P(OnBothBackEnds, AReloadFollowsIncludesAndMediaAndKeepsTimePauseAndBuffers) {
  files.write("tint.h", "const float kTint = 0.;\n");
  files.write("dot.png", png_of({0, 0, 10}));
  files.write("first.glsl",
              "#iChannel0 \"self\"\n" + image_shader("c = iFrame == 0 ? vec4(iTime) : texture(iChannel0, p);"));
  start({files.write("main.glsl",
                     "#include \"tint.h\"\n#iChannel0 \"file://first.glsl\"\n#iChannel1 \"file://dot.png\"\n" +
                         image_shader(R"(c.rgb = vec3(kTint, (10. * texture(iChannel0, p).x + iTime) / 255.,
                                                                   texture(iChannel1, p).b);)")),
         "--pause", "--time", "4"});
  ASSERT_TRUE(shows({0, 44, 10}));
  desktop.key("Right");
  ASSERT_TRUE(shows({0, 45, 10}));
  save("tint.h", "const float kTint = 1.;\n");
  ASSERT_TRUE(shows({255, 45, 10}));
  save("dot.png", png_of({0, 0, 99}));
  ASSERT_TRUE(shows({255, 45, 99}));
  EXPECT_EQ(desktop.title(), "main (paused) - fragplay");
  quit();
}

// It runs in the folder that `files` is, on a project of two passes and a picture.
class Checkout : public ViewerRun {
 protected:
  void write_project(const std::string& folder, int blue) {
    files.write(folder + "/dot.png", png_of({0, 0, blue}));
    files.write(folder + "/first.glsl", image_shader("c = iFrame == 0 ? vec4(iTime) : texture(iChannel0, p);"));
    files.write(folder + "/image.glsl",
                image_shader("c.gb = vec2(texture(iChannel0, p).x / 255., texture(iChannel1, p).b);"));
    files.write(folder + "/fragplay.toml", R"(title = "Kept"
        [[pass]]
        buffer = "first"
        code = "first.glsl"
        channel0 = { buffer = "first" }
        [[pass]]
        code = "image.glsl"
        channel0 = { buffer = "first" }
        channel1 = { file = "dot.png" })");
  }
};

TEST_F(Checkout, WhateverIsGoneForLongIsNamedAndPlaysOnWithItsStateWhenItReturns) {
  write_project("demo", 10);
  start({"demo", "--pause", "--time", "4"});
  ASSERT_TRUE(shows({0, 4, 10}));
  desktop.key("Right");
  int blue = 10;
  for (const auto& [gone, words] : {std::pair{"demo/fragplay.toml", "demo: is no longer one demo"},
                                    {"demo/dot.png", "dot.png"},
                                    {"demo", "demo: cannot be read"}}) {
    std::filesystem::remove_all(files.path(gone));
    ASSERT_TRUE(says(words));
    write_project("demo", ++blue);
    ASSERT_TRUE(shows({0, 4, blue})) << gone;
  }
  quit();
}

TEST_F(Checkout, OnePassOfAProjectIsNotPlayedInItsPlace) {
  write_project("demo", 10);
  start({"demo", "--pause", "--time", "4"});
  ASSERT_TRUE(shows({0, 4, 10}));
  desktop.key("Right");
  for (const char* file : {"demo/fragplay.toml", "demo/image.glsl"}) std::filesystem::remove(files.path(file));
  ASSERT_TRUE(says("demo: is no longer one demo"));
  write_project("demo", 11);
  ASSERT_TRUE(shows({0, 4, 11}));
  quit();
}

TEST_F(Checkout, TheFolderThatTheViewerRunsInMayBeReplaced) {
  write_project(".", 10);
  start({".", "--pause", "--time", "4"});
  ASSERT_TRUE(shows({0, 4, 10}));
  std::filesystem::remove_all(files.path());
  write_project(".", 20);
  ASSERT_TRUE(shows({0, 4, 20}));
  quit();
}

TEST_F(ViewerRun, AFileThatFailsAtStartOpensAWindowThatSaysWhyAndWaitsForIt) {
  start({"late.glsl", "--overlay", "auto"});
  ASSERT_TRUE(is_titled("late.glsl (error) - fragplay"));
  ASSERT_TRUE(eventually([&] { return shows_error_panel(desktop, 100); }));
  save("late.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  quit();

  start({files.write("bad.glsl", "nonsense")});
  ASSERT_TRUE(says("bad.glsl"));
  quit(1);
  EXPECT_EQ(run_fragplay({files.path("bad.glsl"), "--frames", "1"}, {desktop.variable()}).status, 1);
}

TEST_F(ViewerRun, AnEndlessLoopIsNamedAndTheViewerStillReloadsAndCloses) {
  const std::string endless = image_shader("while (c.x > -iResolution.x) c.x = sin(c.x + p.x);");
  files.write("spin.glsl", endless);
  files.write("image.glsl", image_shader("c = texture(iChannel0, p);"));
  files.write("fragplay.toml", R"(title = "Loop"
      [[pass]]
      buffer = "Spin"
      code = "spin.glsl"
      [[pass]]
      code = "image.glsl"
      channel0 = { buffer = "Spin" })");
  start({files.path(), "--threads", "1"});
  ASSERT_TRUE(is_titled("Loop (stuck in Spin) - fragplay"));
  ASSERT_TRUE(says("pass 'Spin' seems stuck"));
  save("spin.glsl", plain_shader(kGreen));
  ASSERT_TRUE(shows(kGreen));
  save("image.glsl", endless);
  ASSERT_TRUE(is_titled("Loop (stuck in Image) - fragplay"));
  quit();
}

}  // namespace
}  // namespace fragplay::test
