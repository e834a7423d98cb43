#include <cstring>

#include "render_fixture.h"

namespace fragplay::test {
namespace {

using testing::HasSubstr;

class Film : public Render {
 protected:
  // The top half is orange and the bottom half blue. The left channel counts samples.
  void SetUp() override {
    source_.write("sound.glsl", "vec2 mainSound(int samp, float time) { return vec2(samp % 512, -256) / 1024.; }");
    write_image_pass("o.rgb = p.y > iResolution.y / 2. ? vec3(230, 120, 20) / 255. : vec3(20, 60, 200) / 255.;",
                     "title = '-i $(x) \"é\" %d'\n[[pass]]\ntype = 'sound'\ncode = 'sound.glsl'");
  }

  // The first frame's colours, decoded as the file's tags say.
  void expect_orange_over_blue(const std::string& name) const {
    const std::string rgb =
        run({"ffmpeg", "-v", "error", "-i", "file:" + out_.path(name), "-frames:v", "1", "-sws_flags",
             "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"})
            .out;
    ASSERT_GT(rgb.size(), 6U);
    const std::array<int, 6> expected{230, 120, 20, 20, 60, 200};
    for (std::size_t part = 0; part < 6; ++part) {
      EXPECT_NEAR(static_cast<std::uint8_t>(rgb[part < 3 ? part : rgb.size() - 6 + part]), expected[part], 3) << part;
    }
  }

  void expect_a_whole_film(const std::string& name) {
    render(name, {"--size", "64x48", "--duration", "0.5", "--fps", "24"});
    const std::string facts = probe(name);
    for (const char* fact :
         {"nb_read_frames=12\n", "r_frame_rate=24/1", "color_space=bt709", "color_range=tv", "color_primaries=bt709",
          "color_transfer=iec61966-2-1", "channels=2", "=-i $(x) \"é\" %d\n"}) {
      EXPECT_THAT(facts, HasSubstr(fact));
    }
    expect_orange_over_blue(name);
    EXPECT_THAT(outputs(), testing::ElementsAre(name));
  }
};

TEST_F(Film, AnMp4HasEveryFrameTheSoundAndTaggedColours) { expect_a_whole_film("-x.mp4"); }

TEST_F(Film, SoHasAWebm) { expect_a_whole_film("a:b.webm"); }

TEST_F(Film, AGifRunsAtARateThatPlayersKeep) {
  render("x.gif", {"--size", "33x17", "--duration", "0.2"});
  EXPECT_THAT(probe("x.gif"), testing::AllOf(HasSubstr("nb_read_frames=10\n"), HasSubstr("r_frame_rate=50/1")));
  expect_orange_over_blue("x.gif");
}

TEST_F(Film, AFasterGifLosesFramesAndKeepsItsSpeed) {
  EXPECT_THAT(run(command("x.gif", {"--size", "8x8", "--duration", "0.2", "--fps", "240"})).err, HasSubstr("left out"));
  EXPECT_THAT(probe("x.gif"), testing::AllOf(HasSubstr("nb_read_frames=10\n"), HasSubstr("duration=0.200000")));
  EXPECT_EQ(run(command("one.gif", {"--size", "8x8", "--frames", "1", "--fps", "240"})).status, 0);
  EXPECT_THAT(probe("one.gif"), HasSubstr("nb_read_frames=1\n"));
}

TEST_F(Film, NamesAndCreditsStayText) {
  write_image_pass("", R"(title = "a\u001b[2J\u0000\n-y=b")"
                       "\nauthor = '-map'");
  std::filesystem::create_directory(out_.entry("concat:%d"));
  Words words = command("", {"--size", "8x8", "--frames", "1"});
  std::ranges::replace(words, out_.path(), std::string("concat:%d/pipe:1\n%d.mp4"));
  EXPECT_EQ(run(words, {}, out_.path()).status, 0);
  EXPECT_THAT(probe("concat:%d/pipe:1\n%d.mp4"),
              testing::AllOf(HasSubstr("title=a?[2J?\n-y=b\n"), HasSubstr("artist=-map\n")));
}

TEST_F(Film, AnMp4OfOddSizeRepeatsItsEdge) {
  const Outcome outcome = run(command("x.mp4", {"--size", "63x47", "--frames", "2"}));
  EXPECT_THAT(outcome.err, HasSubstr("even width and height"));
  EXPECT_THAT(probe("x.mp4"), HasSubstr("width=64\nheight=48"));
  expect_orange_over_blue("x.mp4");
}

TEST_F(Film, SoundCoversTheFramesTimeAndIsSilentOutsideThePass) {
  render("start.wav", {"--time", "-0.5", "--duration", "1"});
  const std::vector<std::int16_t> start = samples_of("start.wav");
  ASSERT_EQ(start.size(), 2U * 44100);
  for (int pair = 0; pair < 44100; ++pair) {
    ASSERT_EQ(start[2 * pair], pair < 22050 ? 0 : (pair - 22050) % 512 * 32) << pair;
    ASSERT_EQ(start[2 * pair + 1], pair < 22050 ? 0 : -8192) << pair;
  }

  render("end.wav", {"--fps", "1", "--range", "179:180"});
  const std::vector<std::int16_t> end = samples_of("end.wav");
  ASSERT_EQ(end.size(), 4U * 44100);
  EXPECT_EQ(end[0], 179 * 44100 % 512 * 32);
  EXPECT_EQ(end[2 * 44100 - 1], -8192);
  EXPECT_EQ(end[2 * 44100 + 1], 0);
}

TEST_F(Film, MusicLoopsInTheSoundAndDrivesItsChannel) {
  render("music.wav", {"--duration", "0.25"});
  image_inputs_ = "channel0 = { type = 'music', file = '" + out_.path("music.wav") + "' }";
  write_image_pass("o.rg = vec2(texture(iChannel0, vec2(0.5, 0.75)).r, iChannelTime[0] * 4.);");
  render("twice.wav", {"--duration", "0.5"});
  const std::string once = out_.read("music.wav").substr(44);
  EXPECT_TRUE(out_.read("twice.wav").substr(44) == once + once);
  const std::string pixel = render("-", {"--size", "1x1", "--time", "0.3"});
  EXPECT_NE(static_cast<std::uint8_t>(pixel.at(0)), 128);
  EXPECT_EQ(pixel.at(1), 51);
}

}  // namespace
}  // namespace fragplay::test
