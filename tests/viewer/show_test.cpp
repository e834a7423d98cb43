#include "sources/take_file.h"
#include "support/pixels.h"
#include "viewer/recorder.h"
#include "viewer_run.h"

namespace fragplay::test {
namespace {

// Scenes of `seconds` each, which are red, green and blue.
std::string write_three_scenes(const Scratch& files, const std::string& seconds, std::string toml = "") {
  for (const auto& [name, colour] : {std::pair{"red", kRed}, {"green", kGreen}, {"blue", kBlue}}) {
    files.write(std::string("show/") + name + ".glsl", plain_shader(colour));
    toml += std::string("[[scene]]\nsource = '") + name + ".glsl'\nlength = " + seconds + "\n";
  }
  files.write("show/fragplay.toml", toml);
  return files.path("show");
}

TEST_P(OnBothBackEnds, AShowGoesRoundItsScenes) {
  start({write_three_scenes(files, "0.4", "window.loop = true\n")});
  for (const Rgb colour : {kRed, kGreen, kBlue, kRed, kGreen}) ASSERT_TRUE(shows(colour));
  quit();
}

TEST_P(OnBothBackEnds, ASavedSceneReloadsInPlaceAndABrokenOneStaysOffThePicture) {
  const std::string show = write_three_scenes(files, "1");
  files.write("show/first.glsl",
              "#iChannel0 \"self\"\n" + image_shader("c = iFrame == 0 ? vec4(iTime) : texture(iChannel0, p);"));
  const std::string shows_first = "#iChannel0 \"file://first.glsl\"\n";
  files.write("show/green.glsl", shows_first + image_shader("c.g = texture(iChannel0, p).r;"));
  start({show, "--time", "1.2", "--pause"});
  ASSERT_TRUE(shows({0, 51, 0}));
  desktop.key("period");
  save("show/green.glsl", shows_first + image_shader("c.b = texture(iChannel0, p).r;"));
  ASSERT_TRUE(shows({0, 0, 51})) << "its buffer is kept";

  save("show/blue.glsl", image_shader("c = absent;"));
  ASSERT_TRUE(says("scene 3: "));
  ASSERT_TRUE(is_titled("show (error) (paused) - fragplay"));
  desktop.key("Right");
  ASSERT_TRUE(shows(kBlue)) << "the last good version";
  for (int y = 5; y < 200; y += 10) EXPECT_EQ(desktop.pixel(160, y), kBlue) << y;
  save("show/blue.glsl", plain_shader(kWhite));
  ASSERT_TRUE(shows(kWhite));
  quit();
}

TEST_F(ViewerRun, TheSliderSpansAShowAndALoopHoldsItsScene) {
  start({write_three_scenes(files, "1"), "--size", "700x300", "--overlay", "always", "--pause"});
  ASSERT_TRUE(shows(350, 200, kRed));
  ASSERT_TRUE(eventually([&] { return desktop.pixel(350, 262) != kRed; }));
  desktop.click(540, 269);
  ASSERT_TRUE(shows(350, 200, kBlue));
  desktop.click(390, 269);
  ASSERT_TRUE(shows(350, 200, kGreen));

  // It turns white once it has seen its time go back twice, which only a loop within the scene lets it see.
  files.write("show/laps.glsl",
              "#iChannel0 \"self\"\n" +
                  image_shader("c = texture(iChannel0, p); c.xy = vec2(iTime, c.y + float(iTime < c.x));"));
  save("show/green.glsl",
       "#iChannel0 \"file://laps.glsl\"\n" + image_shader("c.rgb = vec3(texture(iChannel0, p).y > 1., 1, 1);"));
  ASSERT_TRUE(shows(350, 200, {0, 255, 255}));
  desktop.key("l");
  desktop.key("space");
  ASSERT_TRUE(shows(350, 200, kWhite));
  desktop.key("l");
  ASSERT_TRUE(shows(350, 200, kBlue));
  quit();
}

TEST_F(ViewerRun, ARecordedPerformanceRendersAgainAtAnotherSize) {
  const std::string shader = files.write(
      "play.glsl",
      "#iKeyboard\n" +
          image_shader("c.rgb = vec3(floor(10. * iMouse.xy / iResolution.xy) / 255., isKeyToggled(Key_A));"));
  start({shader, "--record", "x.take"});
  ASSERT_TRUE(is_titled("play (recording) - fragplay"));
  desktop.click(240, 50);
  desktop.key("a");
  ASSERT_TRUE(shows({7, 7, 255}));
  quit();
  const std::string take = files.path("x.take");
  const std::string frames =
      rendered_bytes(shader, {"--replay", take, "--size", "100x50", "--fps", "10", "--backend", "cpu", "--duration",
                              std::to_string(sources::read_take(take).end + 0.2)});
  EXPECT_EQ(last_pixel(frames.substr(0, 4)), (Rgb{0, 0, 0}));
  EXPECT_EQ(last_pixel(frames), (Rgb{7, 7, 255}));
}

TEST(Recorder, GoingBackRecordsOverWhatCameAfterButKeepsItsOutcome) {
  const Scratch files;
  viewer::Recorder recorder(files.path("x.take"));
  const auto slide = [](double seconds, float value) {
    return Action{.seconds = seconds, .kind = Action::Kind::set, .value = {value}, .parameter = "level"};
  };
  for (const Action& action : {slide(1, 10), slide(3, 30), slide(4, 40)}) recorder.add(action);
  recorder.keep_up(2);
  recorder.keep_up(2.5);
  recorder.save();
  EXPECT_EQ(sources::read_take(files.path("x.take")), (Take{{slide(1, 10), slide(2, 40)}, 2.5}));
  EXPECT_THROW(viewer::Recorder(files.write("a.glsl", plain_shader(kRed))), Error);
}

TEST_F(ViewerRun, AMonitorIsChosenByItsNumber) {
  const std::string shader = files.write("a.glsl", plain_shader(kRed));
  const Outcome outcome = run_fragplay({shader, "--monitor", "2"}, {desktop.variable()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, testing::HasSubstr("there is no monitor 2"));
  start({shader, "--monitor", "1", "--full-screen"});
  ASSERT_TRUE(shows(Desktop::kScreen.width - 1, Desktop::kScreen.height - 1, kRed));
  quit_from_full_screen();
}

}  // namespace
}  // namespace fragplay::test
