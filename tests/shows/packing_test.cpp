#include <set>

#include "show_fixture.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(Shows, SeveralSourcesAndALengthMakeOne) {
  succeed(
      {"pack", "red.glsl", "green.glsl", "blue.glsl", "--length", "2", "--fade", "1.25", "--loop", "-o", "show.fplay"});
  EXPECT_THAT(colours_of("show.fplay", {"--time", "1.5", "--fps", "0.5", "--frames", "4"}),
              ElementsAre(kRed, kGreen, kBlue, kRed));
  EXPECT_THAT(colours_of("show.fplay", {"--time", "7"}), ElementsAre(Rgb{204, 0, 51})) << "from the last to the first";
  EXPECT_THAT(succeed({"info", "show.fplay"}).out, HasSubstr("scene 2: green.glsl (1.2), 2 s, fade 1.25 s"));
}

TEST_F(Shows, AFolderIsShuffledTheSameWayEveryTime) {
  succeed({"pack", ".", "--length", "1", "--loop", "--shuffle", "-o", ".show.fplay"});
  const std::vector<Rgb> found = colours_of(".show.fplay", {"--fps", "1", "--frames", "30"});
  ASSERT_EQ(found.size(), 30U);
  std::set<std::vector<Rgb>> rounds;
  for (auto round = found.begin(); round != found.end(); round += 3) rounds.emplace(round, round + 3);
  EXPECT_GT(rounds.size(), 1U);
  EXPECT_THAT(rounds, testing::Each(testing::UnorderedElementsAre(kRed, kGreen, kBlue)));
  EXPECT_THAT(colours_of(".show.fplay", {"--fps", "1", "--range", "28:29"}), ElementsAre(found[28], found[29]));
}

TEST_F(Shows, ABundleHoldsASourceAndTheMusicOnceAndNoFolderName) {
  std::vector<std::int16_t> noise(50'000);
  std::uint32_t state = 1;
  for (std::int16_t& sample : noise) sample = static_cast<std::int16_t>((state = state * 1664525 + 1013904223) >> 16);
  write_wav("song.wav", noise);
  write_shader("private/ear.glsl", "o = level * texture(iChannel0, p);",
               "#iChannel0 \"file://x.mp3\"\n#iUniform float level = 1.");
  std::string scenes;
  for (int number = 0; number < 1000; ++number)
    scenes += scene("private/ear.glsl", "length = 1\nset.level = " + std::to_string(number));
  write_show("music = 'song.wav'\n" + scenes);
  succeed({"pack", ".", "-o", "show.fplay"});
  EXPECT_LT(files_.read("show.fplay").size(), 110'000U);
  EXPECT_THAT(succeed({"info", "show.fplay", "--json"}).out,
              testing::AllOf(HasSubstr("ear.glsl"), Not(HasSubstr("private"))));
}

TEST_F(Shows, TheGallerysShowIsTheSameAfterImportAndPacking) {
  const std::string gallery = TEST_DATA_DIR "/../../shaders/gallery/daybreak";
  succeed({"import", gallery, "copy"});
  succeed({"pack", "copy", "-o", "show.fplay"});
  succeed({"import", "show.fplay", "modules"});
  const Words options{"--backend", "cpu", "--size", "32x18", "--fps", "2", "--frames", "80"};
  const std::string original = rendered_bytes(gallery, options);
  for (const char* source : {"copy", "show.fplay", "modules"}) {
    EXPECT_TRUE(rendered_bytes(files_.path(source), options) == original) << source;
  }
}

// kept.fplay was packed from the folder beside it. Neither may ever change.
TEST(KeptShow, OpensAsABundleAndAsAFolder) {
  for (const char* source : {TEST_DATA_DIR "/kept.fplay", TEST_DATA_DIR "/kept"}) {
    const auto at = [&](const char* seconds) { return rendered_pixel(source, {"--time", seconds}); };
    EXPECT_THAT((std::array{at("0.5"), at("1.25"), at("2.5"), at("3.5")}),
                ElementsAre(Rgb{50, 160, 0}, Rgb{100, 160, 51}, Rgb{200, 160, 0}, Rgb{50, 160, 0}))
        << source;
  }
}

}  // namespace
}  // namespace fragplay::test
