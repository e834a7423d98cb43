#include "render_fixture.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Filters : public Render {
 protected:
  Filters() { write_image_pass("o = texture(iChannel0, p / iResolution.xy);"); }

  // Returns the path of what ffmpeg makes with these options.
  [[nodiscard]] std::string make(const std::string& name, Words options) const {
    options.insert(options.begin(), {"ffmpeg", "-v", "error", "-y"});
    options.push_back(out_.path(name));
    const Outcome outcome = run(options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return out_.path(name);
  }
  [[nodiscard]] std::string photo() const {
    return make("in.png", {"-f", "lavfi", "-i", "testsrc=s=30x50", "-frames:v", "1"});
  }
};

TEST_F(Filters, APhotoComesThroughAtItsOwnSizeInEachDialect) {
  const std::string input = photo();
  const std::pair<const char*, const char*> filters[] = {
      {"a.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p / iResolution.xy); }"},
      {"b.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, p / iResolution.xy); }"},
      {"c.frag",
       "uniform sampler2D u_tex0; uniform vec2 u_resolution;\n"
       "void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_resolution); }"},
      {"d.fs", R"(/*{"INPUTS": [{"NAME": "mask", "TYPE": "image"}, {"NAME": "inputImage", "TYPE": "image"}]}*/
                  void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); })"}};
  for (const auto& [name, code] : filters) {
    const Outcome outcome =
        run_fragplay({"render", source_.write(name, code), "--input", input, "-o", out_.path("x.png")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(pixels_of("x.png"), pixels_of("in.png")) << name;
  }
}

TEST_F(Filters, BeyondItsEdgeAPhotoDoesNotStartAgain) {
  write_image_pass("o = texture(iChannel0, vec2(1.01, .5)) - texture(iChannel0, vec2(.999, .5)) + .2;");
  EXPECT_THAT(render("-", {"--input", photo(), "--size", "1x1"}), ElementsAre(51, 51, 51, 255));
}

TEST_F(Filters, AClipKeepsEveryFrameItsRateAndItsShape) {
  const std::string input = make("in.mkv", {"-f", "lavfi", "-i", "testsrc=s=36x64:r=30000/1001", "-frames:v", "45",
                                            "-c:v", "ffv1", "-pix_fmt", "bgr0"});
  const Words as_rgba{"-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba"};
  EXPECT_TRUE(render("-", {"--input", input}) == text_of(decoded<std::uint8_t>("in.mkv", as_rgba)));
  render("x.mp4", {"--input", input});
  EXPECT_THAT(probe("x.mp4"), AllOf(HasSubstr("width=36\n"), HasSubstr("r_frame_rate=30000/1001"),
                                    HasSubstr("nb_read_frames=45\n"), testing::Not(HasSubstr("audio"))));
  render("x.mp4", {"--input", input, "--size", "8x8", "--fps", "10", "--time", "1"});
  EXPECT_THAT(probe("x.mp4"), AllOf(HasSubstr("width=8\n"), HasSubstr("nb_read_frames=5\n")));

  render("x.png", {"--input", make("wide.mp4", {"-f", "lavfi", "-i", "testsrc=s=30x20:d=1,setsar=2"})});
  EXPECT_THAT(probe("x.png"), HasSubstr("width=60\n"));
}

TEST_F(Filters, AClipsSoundKeepsItsPlaceAndDoesNotLoop) {
  const std::string input = make("in.mkv", {"-f", "lavfi", "-i", "testsrc=s=16x16:r=10:d=2", "-itsoffset", "0.5", "-f",
                                            "lavfi", "-i", "aevalsrc=0.25:d=0.5", "-c:v", "ffv1", "-c:a", "pcm_s16le"});
  render("x.mkv", {"--input", input});
  const std::vector<std::int16_t> sound = samples_of("x.mkv");
  ASSERT_EQ(std::ssize(sound), 2 * 2 * kSampleRate);
  EXPECT_NEAR(std::ranges::find(sound, 8192) - sound.begin(), kSampleRate, 100);
  EXPECT_NEAR(std::ranges::count(sound, 8192), kSampleRate, 100);
}

TEST_F(Filters, ASongSetsTheLength) {
  write_image_pass("");
  const std::string song = make("in.flac", {"-f", "lavfi", "-i", "sine=d=1.3"});
  for (const char* option : {"--audio", "--input"}) {
    render("x.mp4", {option, song, "--size", "16x16", "--fps", "10"});
    EXPECT_THAT(probe("x.mp4"), AllOf(HasSubstr("nb_read_frames=13\n"), HasSubstr("codec_type=audio"))) << option;
  }
}

TEST_F(Filters, AnInputThatCannotServeIsRefused) {
  const std::string input = photo();
  EXPECT_THAT(refusal("in.png", {"--input", input}, 1), HasSubstr("in.png"));
  EXPECT_THAT(refusal("x.png", {"--input", out_.write("notes.png", "not a picture")}, 1), HasSubstr("notes.png"));
  EXPECT_THAT(refusal("x.png", {"--input", out_.path("gone.png")}, 1), HasSubstr("gone.png"));
  write_image_pass("o.r = 1.;");
  EXPECT_THAT(refusal("x.png", {"--input", input}, 1), HasSubstr("has no image input"));
}

}  // namespace
}  // namespace fragplay::test
