#include "workplace.h"

namespace fragplay::test {
namespace {

class NothingDropped : public Workplace {
 protected:
  // The first left sample of what `render` writes as sound, or -1.
  [[nodiscard]] int first_sample(const std::string& arguments) const {
    succeeds("render " + arguments + " --backend cpu --duration 0.1 -o heard.wav");
    const std::string wav = files.read("heard.wav");
    std::filesystem::remove(files.entry("heard.wav"));
    return wav.size() < 46 ? -1 : static_cast<unsigned char>(wav[44]) + 256 * wav[45];
  }

  void write_song() const { files.write("song.wav", text_of(made_by_ffmpeg("aevalsrc=0.25:d=0.2", "wav"))); }
};

TEST_F(NothingDropped, AChannelThatNothingFeedsIsAMissingFile) {
  shader("show.glsl", "o = texture(iChannel2, vec2(.3)) + vec4(iChannelResolution[2], 0) / 255.;");
  for (const char* command : {"render show.glsl -o x.png", "pack show.glsl -o x.fplay", "import show.glsl copy"}) {
    refuses(command, "show.glsl:2: nothing feeds 'iChannel2'");
  }
  succeeds("check show.glsl");
  EXPECT_EQ(pixel("show.glsl --missing blank"), kBlack);

  const Rgb stand_in = pixel("show.glsl --missing stand-in");
  EXPECT_NE(stand_in, kBlack);
  succeeds("pack show.glsl --missing stand-in -o x.fplay");
  succeeds("import show.glsl --missing stand-in copy");
  EXPECT_EQ(pixel("x.fplay"), stand_in);
  EXPECT_EQ(pixel("copy"), stand_in);
}

TEST_F(NothingDropped, SoIsASamplerOfAnyNameAndShape) {
  files.write("a.frag", "\nuniform sampler2D u_tex1; void main() { gl_FragColor = texture2D(u_tex1, vec2(0)); }");
  refuses("render a.frag -o x.png", "a.frag:2: nothing feeds 'u_tex1'\n  give it a file with --set u_tex1=FILE");
  files.write("b.frag",
              "uniform samplerCube sky; vec4 look(samplerCube s) { return textureCube(s, vec3(1, .3, .2)); }\n"
              "void main() { gl_FragColor = look(sky); }");
  refuses("render b.frag -o x.png", "nothing feeds 'sky'");
  EXPECT_NE(pixel("b.frag --missing stand-in"), kBlack);
}

TEST_F(NothingDropped, AChannelThatIsNotReadNeedsNothingAndJsonAndProjectsKeepTheirBlack) {
  shader("a.glsl", "o.r = 1. + iChannelTime[0];",
         "vec4 unused() { return texture(iChannel0, vec2(0)); }\n#if 0\nvec4 v = texture(iChannel1, vec2(0));\n#endif");
  EXPECT_EQ(pixel("a.glsl"), (Rgb{255, 0, 0}));
  files.write("a.json", R"({"renderpass": [{"type": "image", "code": "void mainImage(out vec4 o, vec2 p) {)" +
                            std::string(kShow) + R"(}"}]})");
  EXPECT_EQ(pixel("a.json"), kBlack);
  succeeds("import a.json copy");
  EXPECT_EQ(pixel("copy"), kBlack);
}

TEST_F(NothingDropped, WhatNeedsFfmpegIsMissingWhereThatIs) {
  shader("show.glsl", kShow);
  const Words no_ffmpeg{"PATH=/nonexistent"};
  for (const auto& [name, generator] : {std::pair<std::string, std::string>{"mp4", "color=s=16x16:d=0.1"},
                                        {"gif", "testsrc=s=16x16:d=0.1"},
                                        {"tiff", "color=s=16x16:d=0.04"},
                                        {"flac", "sine=d=0.1"}}) {
    files.write("input." + name, text_of(made_by_ffmpeg(generator, name)));
    succeeds("pack show.glsl -o x.fplay --set iChannel0=input." + name);
    for (const std::string& source : Words{"x.fplay", "show.glsl --set iChannel0=input." + name}) {
      refuses("render -o x.png " + source, "input." + name + ": cannot be decoded without ffmpeg", no_ffmpeg);
      succeeds("render --missing blank --size 2x2 -o x.png " + source, no_ffmpeg);
    }
    succeeds("import x.fplay " + name, no_ffmpeg);
  }
}

TEST_F(NothingDropped, AFileIsWhatItHoldsWhateverItsName) {
  files.write("film.png", text_of(made_by_ffmpeg("color=black:s=8x8:r=2:d=1,format=gray,geq=lum=255*N", "gif")));
  shader("show.glsl", kShow, "#iChannel0 \"file://film.png\"");
  succeeds("import show.glsl copy");
  for (const std::string source : {"show.glsl", "copy"}) {
    EXPECT_EQ(pixel(source + " --time 0.4"), kBlack);
    EXPECT_EQ(pixel(source + " --time 0.6"), (Rgb{255, 255, 255}));
  }
  files.write("song.png", text_of(made_by_ffmpeg("aevalsrc=0.25:d=0.2", "aiff")));
  EXPECT_EQ(first_sample("show.glsl --set iChannel0=song.png"), 8192);
}

TEST_F(NothingDropped, DirectivesWorkBesideAProjectFileUnlessItWiresTheChannel) {
  picture("p/art/leaf.png");
  picture("p/red.png", {100, 0, 0});
  files.write("p/art/shared.glsl", "#iChannel0 \"file://leaf.png\"\n#iUniform float blue = 7.\n");
  shader("p/image.glsl", "o = texture(iChannel0, p) + texture(iChannel1, p); o.b += blue / 255.;",
         "#iChannel1 \"file://absent.png\"");
  files.write("p/fragplay.toml",
              "common = 'art/shared.glsl'\n[[pass]]\ncode = 'image.glsl'\nchannel1 = { file = 'red.png' }");
  EXPECT_EQ(pixel("p"), (Rgb{130, 200, 67}));
  succeeds("import p copy");
  EXPECT_EQ(pixel("copy --set blue=9"), (Rgb{130, 200, 69}));
}

TEST_F(NothingDropped, DirectivesInAProjectNameItsOwnPassesAndOthers) {
  const std::string count = "o = texelFetch(iChannel0, ivec2(0), 0) + 1.;";
  shader("p/listed.glsl", count, "#iChannel0 \"self\"");
  shader("p/other.glsl", count + "o += 1.;", "#iChannel0 \"self\"");
  shader("p/image.glsl",
         "o.rgb = vec3(texture(iChannel0, p).r, texture(iChannel1, p).r, 255. * texture(iChannel2, p).b + 3.) / 255.;",
         "#iChannel0 \"file://listed.glsl\"\n#iChannel1 \"file://other.glsl\"\n#iChannel2 \"self\"");
  files.write("p/fragplay.toml", "[[pass]]\ncode = 'image.glsl'\n[[pass]]\nbuffer = 'Listed'\ncode = 'listed.glsl'");
  EXPECT_EQ(pixel("p --frames 4"), (Rgb{4, 8, 12}));
  EXPECT_THAT(fragplay("check p --json").out, HasSubstr(R"("passes":["other","Listed","image","Image"])"));
}

TEST_F(NothingDropped, SamplerSettingsWaitForAPictureFromTheCommandLine) {
  files.write("two.png", text_of(png_of({2, 1}, 1, {10, 200})));
  shader("a.glsl", "o = texture(iChannel0, vec2(1.25, .5));", "#iChannel0::WrapMode \"Clamp\"");
  EXPECT_EQ(pixel("a.glsl --set iChannel0=two.png")[0], 200);
}

TEST_F(NothingDropped, MainSoundBesideMainImagePlays) {
  shader("a.glsl", "o = vec4(1);", "vec2 mainSound(int n, float t) { return vec2(.5); }");
  succeeds("pack a.glsl -o a.fplay");
  succeeds("import a.glsl copy");
  for (const char* source : {"a.glsl", "a.fplay", "copy"}) EXPECT_EQ(first_sample(source), 16384) << source;
  shader("b.glsl", "", "#if 0\nvec2 mainSound(int n, float t) { return vec2(.5); }\n#endif");
  succeeds("pack b.glsl -o b.fplay");
}

TEST_F(NothingDropped, AudioIsTheSoundtrackOfAShaderWithNoMusicInput) {
  write_song();
  shader("a.glsl", "");
  succeeds("pack a.glsl --audio song.wav -o a.fplay");
  succeeds("import a.fplay copy");
  for (const char* source : {"a.glsl --audio song.wav", "a.fplay", "copy"})
    EXPECT_EQ(first_sample(source), 8192) << source;
}

TEST_F(NothingDropped, AnOptionThatNothingUsesIsAnError) {
  write_song();
  picture("a.png");
  shader("a.glsl", "o = vec4(1);");
  for (const std::string command : {"render a.glsl -o x.png", "pack a.glsl -o x.fplay", "import a.glsl copy"}) {
    refuses(command + " --video a.png", "nothing uses --video a.png");
    refuses(command + " --set iChannel1=a.png", "nothing uses --set iChannel1=a.png");
    refuses(command + " --media absent", "nothing uses --media absent");
    refuses(command + " --audio absent.wav", "absent.wav: cannot be read");
  }
  refuses("render a.glsl --audio song.wav -o x.gif", "nothing uses --audio song.wav");
  refuses("render a.glsl --audio song.wav --supersample 2 -o x.wav", "nothing uses --supersample");
  refuses("render a.glsl --draft 0.1 -o x.exr", "nothing uses --draft");
  refuses("render a.glsl --draft 0.1 --backend vulkan -o x.png", "nothing uses --draft");
  refuses("render a.glsl --draft 0.1 --supersample 2 -o x.png", "not both");
  refuses("render a.glsl --backend cpu --gpu 1 -o x.png", "nothing uses --gpu");
  refuses("pack a.glsl --loop -o x.fplay", "nothing uses --loop");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(files.entry()), {}), 3);

  shader("show.glsl", kShow);
  succeeds("pack a.glsl show.glsl --set iChannel0=a.png -o x.fplay");
  succeeds("render show.glsl --set iChannel0=song.wav --size 2x2 -o x.png");
}

}  // namespace
}  // namespace fragplay::test
