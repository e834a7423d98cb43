#include <filesystem>

#include "viewer_run.h"

namespace fragplay::test {
namespace {

using ::testing::HasSubstr;

// White in the top right pixel only, and iResolution in every other.
const std::string kSizeShader =
    image_shader("c.rgb = p == iResolution.xy - .5 ? vec3(1) : vec3(mod(iResolution.xy, 256.), 64) / 255.;");

// Green holds iFrame, and blue the hundredths of iTime.
const std::string kClockShader = image_shader("c.gb = mod(vec2(iFrame, round(iTime * 100.)), 256.) / 255.;");

TEST_P(OnBothBackEnds, ShowsTheShadersBytesUprightThroughResizesAndFullScreen) {
  start({files.write("size.glsl", kSizeShader), "--scale", "1"});
  const auto fits = [&](Size size) {
    ASSERT_TRUE(eventually([&] { return desktop.size() == size; }));
    ASSERT_TRUE(shows(0, size.height - 1, {size.width % 256, size.height % 256, 64}));
    ASSERT_TRUE(shows(size.width - 1, 0, kWhite));
  };
  fits({320, 200});

  Words resizes;
  for (int i = 1; i <= 50; ++i) {
    resizes.insert(resizes.end(), {"windowsize", "@", std::to_string(40 + i * 37 % 350),
                                   std::to_string(20 + i * 53 % 270), "sleep", "0.008"});
  }
  desktop.act(resizes);
  desktop.act({"windowsize", "@", "301", "183"});
  fits({301, 183});

  desktop.key("F11");
  fits(Desktop::kScreen);
  desktop.key("f");
  fits({301, 183});

  desktop.act({"windowminimize", "@"});
  ASSERT_TRUE(eventually([&] { return desktop.minimised(); }));
  desktop.act({"windowactivate", "@"});
  ASSERT_TRUE(desktop.find_window());
  fits({301, 183});
  quit();
}

TEST_P(OnBothBackEnds, TheMouseFollowsShadertoysTable) {
  // The buffer keeps iMouse from the frames in which w is positive, and counts them.
  files.write("first.glsl", "#iChannel0 \"self\"\n" + image_shader(R"(
      c = texelFetch(iChannel0, ivec2(p), 0);
      if (iMouse.w > 0.) c = p.x < 1. ? iMouse : c + 1.;)"));
  // A column for each component, showing its size and sign: now, at the first frame of the press, and the count.
  start({files.write("mouse.glsl", "#iChannel0 \"file://first.glsl\"\n" + image_shader(R"(
      int column = int(p.x) / 10;
      float value = (column < 4 ? iMouse : texelFetch(iChannel0, ivec2(column / 8, 0), 0))[column % 4];
      c.rgb = vec3(abs(value) / 255., value < 0., 1);)")),
         "--scale", "1"});
  const auto holds = [&](std::vector<int> values) {
    for (int i = 0; i < std::ssize(values); ++i) {
      ASSERT_TRUE(shows(10 * i + 5, 5, {std::abs(values[i]), values[i] < 0 ? 255 : 0, 255})) << "column " << i;
    }
  };
  desktop.point_at(30, 40);
  holds({0, 0, 0, 0, 0, 0, 0, 0, 0});
  desktop.point_at(50, 169);
  desktop.act({"mousedown", "1"});
  holds({50, 30, 50, -30, 50, 30, 50, 30, 1});
  desktop.point_at(120, 99);
  holds({120, 100, 50, -30});
  desktop.act({"mouseup", "1"});
  desktop.point_at(200, 20);
  holds({120, 100, -50, -30, 50, 30, 50, 30, 1});
  desktop.act({"click", "3"});
  holds({200, 179, -200, -179, 200, 179, 200, 179, 2});
  quit();
}

TEST_P(OnBothBackEnds, AShaderThatReadsKeysGetsThePlainOnes) {
  start({files.write("keys.glsl", "#iKeyboard\n" + image_shader("c.rgb = vec3(isKeyDown(65), isKeyToggled(32), 1);"))});
  ASSERT_TRUE(shows(kBlue));
  desktop.act({"keydown", "a"});
  ASSERT_TRUE(shows({255, 0, 255}));
  desktop.act({"keyup", "a", "key", "space"});
  ASSERT_TRUE(shows({0, 255, 255}));
  EXPECT_EQ(desktop.title(), "keys - fragplay");
  desktop.key("ctrl+space");
  ASSERT_TRUE(is_titled("keys (paused) - fragplay"));
  desktop.act({"keydown", "a"});
  ASSERT_TRUE(shows(kWhite));
  desktop.act({"keyup", "a"});
  quit();
}

TEST_P(OnBothBackEnds, StepsSeeksRestartsAndPlays) {
  start({files.write("clock.glsl", kClockShader), "--pause", "--time", "0.5", "--fps", "10"});
  ASSERT_TRUE(shows({0, 0, 50}));
  desktop.key("period");
  ASSERT_TRUE(shows({0, 1, 60}));
  desktop.key("Right");
  ASSERT_TRUE(shows({0, 2, 160}));
  desktop.key("r");
  ASSERT_TRUE(shows({0, 0, 50}));
  desktop.key("space");
  ASSERT_TRUE(eventually([&] { return desktop.pixel(160, 100)[1] > 3; }));
  quit();
}

TEST_P(OnBothBackEnds, TheOverlayHasWorkingControlsAndHidesItself) {
  files.write("state.glsl", plain_shader(kGreen));
  start({files.write("dial.glsl", "#iChannel0 \"file://state.glsl\"\n#iUniform float level = 0. in {0., 1.} step 1.\n" +
                                      image_shader("c.rgb = vec3(1, iTime > 20., level);")),
         "--size", "600x400", "--pause", "--overlay", "auto"});
  const auto bar_shows = [&] { return desktop.pixel(300, 352)[0] < 100; };
  ASSERT_TRUE(shows(300, 352, kRed));
  desktop.key("Tab");
  ASSERT_TRUE(eventually(bar_shows));
  desktop.click(565, 58);
  ASSERT_TRUE(shows(300, 250, {255, 0, 255}));
  desktop.click(440, 368);
  ASSERT_TRUE(shows(300, 250, kWhite));
  desktop.key("b");
  ASSERT_TRUE(shows(300, 250, kGreen));
  desktop.key("b");
  desktop.point_at(300, 250);
  desktop.key("Tab");
  ASSERT_TRUE(shows(300, 352, kWhite));
  quit();
}

TEST_P(OnBothBackEnds, ScreenshotsAreFullSizeAndOverwriteNothing) {
  const std::string shader = files.write("shot.glsl", "// Title: ../A b\n" + kSizeShader);
  files.write("A-b-1.png", "mine");
  start({shader, "--scale", "0.5"});
  ASSERT_TRUE(shows({64, 200, 64}));
  desktop.key("p");
  ASSERT_TRUE(says("A-b-2.png"));
  quit();
  EXPECT_EQ(files.read("A-b-1.png"), "mine");
  ASSERT_EQ(run_fragplay({"render", shader, "--size", "320x200", "-o", files.path("whole.png")}).status, 0);
  EXPECT_EQ(files.read("A-b-2.png"), files.read("whole.png"));
}

TEST_F(ViewerRun, WithoutADriverItSaysSoInOneLineAndLoadsNoGraphicsDriver) {
  start({files.write("grey.glsl", plain_shader({128, 64, 32}))});
  ASSERT_TRUE(shows({128, 64, 32}));
  const std::string maps = run({"cat", "/proc/" + std::to_string(program->pid()) + "/maps"}).out;
  EXPECT_THAT(maps, HasSubstr("libX11"));
  EXPECT_THAT(maps, ::testing::Not(::testing::ContainsRegex("libGL|libEGL|libvulkan_")));
  quit();
  EXPECT_THAT(program->err(), ::testing::MatchesRegex("fragplay: [^\n]*interpreter[^\n]*\n"));
}

// Too slow for a window, and green. Only a whole picture has the one pixel that is white if iResolution is the
// window's.
std::string slow_shader(const std::string& start, const std::string& then = "") {
  return image_shader("float x = p.x + " + start + R"(;
      for (int i = 0; i < 9000; i++) x = sin(x + p.y);
      c.rgb = vec3(p == vec2(160.5, 99.5), x < 2., iResolution.x == 320.);)" +
                      then);
}
const std::string kShowBuffer =
    "#iChannel0 \"file://buffer.glsl\"\n" + image_shader("c = texelFetch(iChannel0, ivec2(p), 0);");

TEST_F(ViewerRun, ASlowShaderPlaysCoarselyAndSharpensInAPause) {
  start({files.write("slow.glsl", slow_shader("iTime")), "--threads", "1"});
  ASSERT_TRUE(shows({0, 255, 255}));
  desktop.key("space");
  ASSERT_TRUE(shows(kWhite));
  EXPECT_EQ(desktop.pixel(161, 100), (Rgb{0, 255, 255}));
  quit();
}

TEST_P(OnBothBackEnds, AStillPictureSharpensUnaskedAndFollowsTheMouse) {
  start({files.write("still.glsl", slow_shader("1.", "if (iMouse.x > 0.) c.g = 0.;"))});
  ASSERT_TRUE(shows(kWhite));
  desktop.click(50, 50);
  ASSERT_TRUE(shows({255, 0, 255}));
  quit();
}

TEST_F(ViewerRun, BuffersWithoutStateAreFullSizeInAPauseAndInAScreenshot) {
  files.write("buffer.glsl", slow_shader("iTime"));
  start({files.write("image.glsl", kShowBuffer), "--threads", "1"});
  ASSERT_TRUE(shows(kGreen));
  desktop.key("p");
  ASSERT_TRUE(says("image-1.png"));
  ASSERT_EQ(
      run_fragplay({"render", files.path("image.glsl"), "--size", "320x200", "-o", files.path("whole.png")}).status, 0);
  EXPECT_EQ(files.read("image-1.png"), files.read("whole.png"));
  ASSERT_TRUE(shows(kGreen));
  desktop.key("space");
  ASSERT_TRUE(shows(kWhite));
  quit();
}

TEST_F(ViewerRun, BuffersWithStateAreFullSizeAfterARestartForQuality) {
  files.write("buffer.glsl", "#iChannel0 \"self\"\n" + slow_shader("texture(iChannel0, p).a"));
  start({files.write("image.glsl", kShowBuffer), "--size", "320x300", "--overlay", "always", "--threads", "1"});
  ASSERT_TRUE(shows(20, 200, kGreen));
  ASSERT_TRUE(eventually([&] { return desktop.pixel(290, 165) != kGreen; }));
  desktop.click(220, 165);
  ASSERT_TRUE(shows(20, 200, {0, 255, 255}));
  quit();
}

TEST_F(ViewerRun, TakesTheOtherLaunchersFlagsAndQuitsAfterTheFramesAskedFor) {
  const std::string shader = files.write("clock.glsl", kClockShader);
  Words command = fragplay_command({shader, "--resX", "160", "--present_mode", "0", "--reload_shaders", "--frames", "5",
                                    "--fps", "100", "--screenshot_and_close", "--backend", "vulkan", "--gpu", "0"});
  command.insert(command.begin(), {"env", "-C", files.path()});
  const Outcome outcome = run(command, {desktop.variable()});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  run_fragplay({"render", shader, "--size", "160x90", "--frames", "5", "--fps", "100", "-o", files.path("last.png")});
  EXPECT_EQ(files.read("clock-1.png"), files.read("last.png"));
  EXPECT_EQ(run_fragplay({shader, "--frames", "3", "--size", "64x64"}, {desktop.variable()}).status, 0);
}

TEST_F(ViewerRun, TheEndOfADemoDoesNotKeepItFromTheFramesAskedFor) {
  files.write("image.glsl", plain_shader(kRed));
  files.write("fragplay.toml", "[window]\nlength = 0.1\n[[pass]]\ncode = 'image.glsl'\n");
  program.emplace(fragplay_command({files.path(), "--size", "64x64", "--frames", "30"}), Words{desktop.variable()});
  ASSERT_TRUE(eventually([&] { return !program->running(); }));
  EXPECT_EQ(program->wait().status, 0) << program->err();
}

TEST_F(ViewerRun, TheInterpreterSharesItsPixelsWithALocalServer) {
  start({files.write("a.glsl", plain_shader(kRed))});
  ASSERT_TRUE(shows(kRed));
  EXPECT_THAT(run({"cat", "/proc/" + std::to_string(program->pid()) + "/maps"}).out, HasSubstr("SYSV"));
  quit();
}

TEST(Viewer, PlaysOnASixteenBitScreen) {
  const Scratch files;
  Desktop desktop(16);
  const Process program(fragplay_command({files.write("a.glsl", plain_shader({255, 0, 255})), "--size", "63x40"}),
                        {desktop.variable()});
  ASSERT_TRUE(desktop.find_window());
  EXPECT_TRUE(eventually([&] { return desktop.pixel(62, 39) == Rgb{255, 0, 255}; }));
}

TEST(Viewer, WithoutADisplayItPointsToRenderUnlessTheFileIsAtFault) {
  const Scratch files;
  const Outcome good = run_fragplay({files.write("good.glsl", plain_shader(kRed))});
  EXPECT_EQ(good.status, 1);
  EXPECT_THAT(good.err, HasSubstr("fragplay render"));
  const Outcome bad = run_fragplay({files.write("bad.glsl", image_shader("c = nothing;"))});
  EXPECT_EQ(bad.status, 1);
  EXPECT_THAT(bad.err, HasSubstr("bad.glsl:2"));
}

}  // namespace
}  // namespace fragplay::test
