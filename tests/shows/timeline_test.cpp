#include <set>

#include "playback/running_order.h"
#include "show_fixture.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;

TEST_F(Shows, ScenesPlayInTurnAndTheLastPlaysOnUnlessItLoops) {
  const std::string scenes = scene("red.glsl") + scene("green.glsl") + scene("blue.glsl");
  write_show(scenes);
  EXPECT_THAT(colours({"--time", "-1", "--fps", "1", "--frames", "5"}), ElementsAre(kRed, kRed, kGreen, kBlue, kBlue));
  write_show("window.loop = true\n" + scenes);
  EXPECT_THAT(colours({"--time", "599", "--fps", "1", "--frames", "3"}), ElementsAre(kBlue, kRed, kGreen));
}

TEST_F(Shows, ACutFallsOnItsFrameWhateverTheRoundingOfTheLengths) {
  std::string scenes;
  for (int pair = 0; pair < 5; ++pair) scenes += scene("red.glsl", "length = 0.1") + scene("blue.glsl", "length = 0.1");
  write_show(scenes);
  const std::vector<Rgb> found = colours({"--fps", "10", "--frames", "10"});
  ASSERT_EQ(found.size(), 10U);
  for (std::size_t frame = 0; frame < found.size(); ++frame) EXPECT_EQ(found[frame], frame % 2 ? kBlue : kRed) << frame;
}

TEST_F(Shows, EachSceneStartsFromZeroWithEmptyBuffers) {
  write_counter("counter.glsl");
  write_show("window.loop = true\n" + scene("counter.glsl") + scene("counter.glsl", "length = 0.5"));
  for (const char* backend : {"cpu", "vulkan"}) {
    EXPECT_THAT(colours({"--fps", "2", "--frames", "5"}, backend),
                ElementsAre(Rgb{1, 0, 0}, Rgb{2, 1, 5}, Rgb{1, 0, 0}, Rgb{1, 0, 0}, Rgb{2, 1, 5}));
  }
}

TEST_F(Shows, AFadeMixesStoredValuesWhileTheSceneBeforePlaysOn) {
  write_shader("rising.glsl", "o.r = iTime / 2.5; o.g = 7.;");
  write_show(scene("rising.glsl", "length = 1\nfade = 1") + scene("blue.glsl", "length = 2\nfade = 1.25"));
  for (const char* backend : {"cpu", "vulkan"}) {
    EXPECT_THAT(colours({"--time", "0.2"}, backend), ElementsAre(Rgb{4, 51, 0})) << "from black";
    EXPECT_THAT(colours({"--time", "2"}, backend), ElementsAre(Rgb{41, 51, 204}));
  }
}

TEST_F(Shows, BothKindsOfTransitionGetWholeUprightPictures) {
  write_shader("top.glsl", "o.r = step(iResolution.y / 2., p.y);");
  files_.write("swap.glsl", "vec4 transition(vec2 uv) { return getFromColor(1. - uv) + progress * getToColor(uv); }");
  files_.write("swap.fs",
               R"(/*{"INPUTS": [{"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
                                           {"NAME": "progress", "TYPE": "float"}], "PASSES": [{"TARGET": "kept"}, {}]}*/
    void main() {
      gl_FragColor = PASSINDEX == 0 ? IMG_NORM_PIXEL(startImage, 1. - isf_FragNormCoord)
                                    : IMG_THIS_PIXEL(kept) + progress * IMG_THIS_PIXEL(endImage);
    })");
  for (const std::string transition : {"swap.fs", "swap.glsl"}) {
    write_show(scene("top.glsl") + scene("blue.glsl", "length = 2\nfade = 1\ntransition = '" + transition + "'"));
    for (const char* backend : {"cpu", "vulkan"}) {
      EXPECT_THAT(colours({"--time", "1.2", "--fps", "1", "--frames", "2"}, backend),
                  ElementsAre(Rgb{255, 0, 51}, kBlue));
    }
  }
  EXPECT_THAT(colours({"--time", "1.2", "--supersample", "2"}), ElementsAre(Rgb{255, 0, 51}));
}

TEST_F(Shows, EveryRangeGivesTheFramesOfTheWholeRun) {
  write_counter("counter.glsl");
  write_shader("dots.glsl", "if (iFrame % 4 != 1) discard; o.rgb = vec3(iFrame * 40) / 255.;");
  write_shader("plain.glsl", "o.g = float(iFrame * 20) / 255.;");
  write_show("window.loop = true\n" + scene("counter.glsl", "length = 0.9\nfade = 0.4") +
             scene("dots.glsl", "length = 1\nfade = 0.5") + scene("plain.glsl", "length = 0.7\nfade = 0.3"));
  const std::vector<Rgb> whole = colours({"--fps", "5", "--frames", "20"});
  ASSERT_EQ(whole.size(), 20U);
  EXPECT_EQ(whole[8], (Rgb{40, 40, 40})) << "a discarded pixel keeps its own scene's last frame";
  for (int first = 1; first < 19; ++first) {
    const std::string range = std::to_string(first) + ":" + std::to_string(first + 1);
    EXPECT_THAT(colours_of(".", {"--fps", "5", "--range", range}), ElementsAre(whole[first], whole[first + 1]))
        << range;
  }
}

TEST_F(Shows, KeyframesHoldAtTheirEndsAndFollowTheirCurves) {
  write_shader("dials.glsl", "o.rgb = vec3(level, tint.y, count) / 255.;",
               "#iUniform float level = 1.\n#iUniform vec2 tint = vec2(0)\n#iUniform int count = 0");
  write_show(scene("red.glsl") + scene("dials.glsl", R"(length = 9
    set = { tint = [1, 7] }
    keys.count = [{ at = 0, value = 0 }, { at = 3, value = 2 }]
    keys.level = [{ at = 1, value = 10 }, { at = 3, value = 30 }, { at = 7, value = 94, curve = "smooth" },
                  { at = 8.5, value = 200, curve = "step" }])"));
  EXPECT_THAT(colours({"--time", "1", "--fps", "0.5", "--frames", "6"}),
              ElementsAre(Rgb{10, 7, 0}, Rgb{20, 7, 1}, Rgb{40, 7, 2}, Rgb{84, 7, 2}, Rgb{94, 7, 2}, Rgb{200, 7, 2}));
  EXPECT_THAT(colours({"--time", "3", "--set", "level=5"}), ElementsAre(Rgb{5, 7, 1})) << "the command line wins";
}

TEST_F(Shows, AnOrdinaryProjectsParameterMayHaveKeyframes) {
  write_shader("dial.glsl", "o.r = level / 255.;");
  write_show(
      "[[parameter]]\nname = 'level'\nkeys = [{ at = 0, value = 0 }, { at = 2, value = 100 }]\n[[pass]]\ncode = "
      "'dial.glsl'");
  const Words options{"--fps", "1", "--frames", "4"};
  const std::vector<Rgb> expected{kBlack, {50, 0, 0}, {100, 0, 0}, {100, 0, 0}};
  EXPECT_EQ(colours(options), expected);
  succeed({"import", "show.fplay", "copy"});
  EXPECT_EQ(colours_of("copy", options), expected);
}

TEST_F(Shows, ASceneTakesAFileADemoOfAListAndItsSourcesLength) {
  succeed({"render", "green.glsl", "--size", "2x2", "-o", "green.png"});
  succeed({"pack", "red.glsl", "blue.glsl", "-o", "list.fplay"});
  succeed({"pack", "red.glsl", "--length", "2", "-o", "timed.fplay"});
  write_shader("photo.glsl", "o = texture(iChannel0, p);");
  write_show(scene("timed.fplay", "") + scene("photo.glsl", "length = 1\nset.iChannel0 = 'green.png'") +
             scene("list.fplay", "length = 1\ndemo = 2"));
  EXPECT_THAT(colours({"--fps", "1", "--frames", "4"}), ElementsAre(kRed, kRed, kGreen, kBlue));
}

TEST(RunningOrder, AShuffledRoundHasEachSceneOnceAndNoneFollowsItself) {
  for (const int count : {2, 3, 10}) {
    Demo demo{.scene = {.window = {.loop = true}}};
    demo.show = std::make_shared<const Show>(std::vector<Clip>(count, {.length = 1}), true);
    RunningOrder order(demo);
    std::set<std::vector<std::size_t>> rounds;
    std::size_t before = count;
    for (int round = 0; round < 50; ++round) {
      std::vector<std::size_t> clips;
      for (int place = 0; place < count; ++place) {
        clips.push_back(order.at(round * count + place + 0.5).clip);
        EXPECT_NE(std::exchange(before, clips.back()), clips.back());
      }
      EXPECT_EQ(std::ssize(std::set(clips.begin(), clips.end())), count);
      rounds.insert(clips);
    }
    EXPECT_EQ(rounds.size(), count == 2 ? 1U : count == 3 ? 6U : 50U);
  }
}

}  // namespace
}  // namespace fragplay::test
