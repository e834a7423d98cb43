#include <cstring>

#include "show_fixture.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;

class ShowSound : public Shows {
 protected:
  // The left channel of a WAV file that is rendered with these options.
  [[nodiscard]] std::vector<int> heard(const std::string& source, Words options) const {
    options.insert(options.begin(), {"render", source, "--backend", "cpu", "-o", "out.wav"});
    succeed(options);
    const std::string file = files_.read("out.wav");
    std::vector<int> left;
    for (std::size_t at = media::wav_header(0).size(); at < file.size(); at += 4) {
      std::int16_t sample = 0;
      std::memcpy(&sample, &file[at], sizeof sample);
      left.push_back(sample);
    }
    return left;
  }

  void write_hum(const std::string& name, const std::string& level) const {
    write_shader(name, "", "vec2 mainSound(int samp, float time) { return vec2(" + level + "); }");
  }
};

TEST_F(ShowSound, AClickStaysOnItsFlashRoundAfterRound) {
  std::vector<std::int16_t> song(2 * kSampleRate);
  song[2 * 13230] = 9000;  // at 0.3 s
  write_wav("song.wav", song);
  // A round is no whole number of samples, nor of frames.
  write_show("music = 'song.wav'\nwindow.loop = true\n" + scene("blue.glsl", "length = 0.3") +
             scene("red.glsl", "length = 0.40001"));
  const std::vector<int> sound = heard(".", {"--time", "700", "--duration", "0.5"});
  EXPECT_EQ(std::ranges::count(sound, 0), std::ssize(sound) - 1);
  EXPECT_NEAR(std::ranges::find(sound, 9000) - sound.begin(), 0.31 * kSampleRate, 1);
  EXPECT_THAT(colours({"--time", "700.3", "--fps", "100", "--frames", "2"}), ElementsAre(kBlue, kRed));
}

TEST_F(ShowSound, MusicTakesThePlaceOfTheScenesOwnSound) {
  write_hum("hum.glsl", ".5");
  files_.write("tune.glsl", "vec2 mainSound(int samp, float time) { return vec2(time < 1.5 ? .25 : -.25); }");
  write_show("music = 'tune.glsl'\n" + scene("hum.glsl") + scene("red.glsl"));
  succeed({"pack", ".", "-o", "show.fplay"});
  succeed({"import", "show.fplay", "copy"});
  for (const char* source : {".", "show.fplay", "copy"}) {
    const std::vector<int> sound = heard(source, {});
    ASSERT_EQ(std::ssize(sound), 2 * kSampleRate);
    EXPECT_THAT((std::array{sound[100], sound[kSampleRate + 100], sound.back()}), ElementsAre(8192, 8192, -8192));
  }
  write_wav("song.wav", {77, 77});
  EXPECT_THAT(heard("show.fplay", {"--audio", "song.wav"}), testing::Each(77));
}

TEST_F(ShowSound, WithoutMusicEachSceneSoundsInItsOwnTimeAndFades) {
  write_hum("high.glsl", ".5");
  write_hum("ramp.glsl", "-time / 4.");
  write_show(scene("high.glsl") + scene("ramp.glsl", "length = 2\nfade = 1") + scene("red.glsl"));
  const std::vector<int> sound = heard(".", {});
  ASSERT_EQ(std::ssize(sound), 4 * kSampleRate);
  EXPECT_EQ(sound[kSampleRate / 2], 16384);
  EXPECT_NEAR(sound[3 * kSampleRate / 2], (16384 - 4096) / 2.0, 2);
  EXPECT_NEAR(sound[5 * kSampleRate / 2], -12288, 2);
  EXPECT_EQ(sound[7 * kSampleRate / 2], 0);
}

TEST_F(ShowSound, AMusicInputHearsTheShowsMusicAtTheShowsTime) {
  std::vector<std::int16_t> song(2 * 3 * kSampleRate);
  std::fill(song.begin() + 2 * kSampleRate, song.end(), 16384);
  write_wav("song.wav", song);
  files_.write("tune.glsl", "vec2 mainSound(int samp, float time) { return vec2(time < 1. ? 0. : .5); }");
  write_shader("ear.glsl", "o.rg = vec2(texelFetch(iChannel0, ivec2(9, 1), 0).r, iChannelTime[0] / 2.55);",
               "#iChannel0 \"file://absent.mp3\"");
  for (const std::string music : {"song.wav", "tune.glsl"}) {
    write_show("music = '" + music + "'\n" + scene("ear.glsl") + scene("ear.glsl"));
    EXPECT_THAT(colours({"--time", "0.5", "--fps", "1", "--frames", "2"}),
                ElementsAre(Rgb{128, 50, 0}, Rgb{192, 150, 0}));
  }
}

}  // namespace
}  // namespace fragplay::test
