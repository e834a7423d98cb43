#include <cstring>
#include <filesystem>

#include "media/stock.h"
#include "reading.h"

namespace fragplay::test {
namespace {

TEST(ShadertoyJson, EveryShapeGivesTheSameProject) {
  const Scratch scratch;
  const std::string shader = json_shader(json_pass("image", kEmptyShader));
  const Project plain = read_project(scratch.write("a.json", shader));
  EXPECT_EQ(plain.scene.credits, (Credits{"Title", "someone", "", "https://www.shadertoy.com/view/abc123"}));
  for (const std::string& text : {R"({"Shader":)" + shader + "}", "[" + shader + "]",
                                  R"({"userName":"x","shaders":[)" + shader + "]}", "\xef\xbb\xbf\r\n" + shader}) {
    EXPECT_EQ(read_project(scratch.write("a.json", text)), plain) << text;
  }
}

TEST(ShadertoyJson, TheSitesFormNamesInputsOtherwise) {
  const Scratch scratch;
  const std::string inputs = R"(
      {"channel":3.0,"type":"buffer","id":"XsXGR8","filepath":"/media/previz/buffer01.png","sampler":{"filter":"mipmap"}},
      {"channel":0,"type":"cubemap","id":"4dX3Rr","filepath":"/media/previz/cubemap00.png"},
      {"channel":1,"type":"texture","id":"Xsf3zn","filepath":"/presets/tex16.png","sampler":{"vflip":"false"}})";
  const Scene scene =
      read_project(scratch.write("a.json", json_shader(json_pass("image", kEmptyShader, inputs)))).scene;
  const Sampler plain{Filter::nearest, Wrap::repeat};
  EXPECT_EQ(scene.passes[0].channels, (std::vector<Channel>{{InputKind::cube_buffer, 0, plain},
                                                            {InputKind::media, 0, plain, false},
                                                            {},
                                                            {InputKind::buffer, 0, {Filter::mipmap, Wrap::repeat}}}));
  EXPECT_EQ(scene.buffers.at(0).name, "Buffer B");
  EXPECT_STREQ(media::find_stock(scene.media.at(0))->name, "RGBA Noise Medium");
}

TEST(ShadertoyJson, SeveralShadersAreAPlaylistAndOneBadOneSpoilsNoOther) {
  const Scratch scratch;
  const std::string path = scratch.write(
      "all.json", "[" + json_shader("", "Broken") + "," + json_shader(json_pass("image", kEmptyShader), "Whole") + "]");
  const auto playlist = sources::Playlist::open(path);
  ASSERT_EQ(playlist.size(), 2U);
  EXPECT_EQ(playlist.entries()[1].title, "Whole");
  EXPECT_EQ(playlist.load(1, {}).modules.size(), 1U);
  EXPECT_THAT(error_of_loading(path), HasSubstr("all.json: has no Image pass"));
}

TEST(ShadertoyJson, ABufferHasOneWrapModeAndOneFilterInEachPass) {
  const Scratch scratch;
  const std::string image = json_pass("image", kEmptyShader,
                                      json_input(2, "buffer", "257", "", "nearest", "clamp") + "," +
                                          json_input(0, "buffer", "257", "", "mipmap", "clamp"));
  const std::string buffer =
      json_pass("buffer", kEmptyShader, json_input(0, "buffer", "257", "", "linear", "repeat"), "257");
  const Scene scene = read_project(scratch.write("a.json", json_shader(image + "," + buffer))).scene;
  EXPECT_EQ(scene.passes[0].channels[0].sampler, (Sampler{Filter::nearest, Wrap::repeat}));
  EXPECT_EQ(scene.passes[0].channels[2].sampler, (Sampler{Filter::nearest, Wrap::repeat}));
  EXPECT_EQ(scene.passes[1].channels[0].sampler, (Sampler{Filter::linear, Wrap::repeat}));
}

TEST(ShadertoyJson, CommonGoesFirstAndChannelsDescribeThemselves) {
  const Scratch scratch;
  const std::string image =
      json_pass("image",
                "void mainImage(out vec4 o, vec2 p) { o = vec4(texture(iCh1.sampler, p).r, "
                "vec2(iCh0.size.x + iChannelResolution[0].y, K + iCh0.loaded + iCh1.loaded) / 255., 1); }",
                json_input(0, "buffer", "258"));
  const std::string buffer =
      json_pass("buffer", "void mainImage(out vec4 o, vec2 p) { o.r = float(K) / 255.; }", "", "258");
  const std::string common = json_pass("common", "const int K = 40; // no newline");
  EXPECT_EQ(rendered_pixel(scratch.write("a.json", json_shader(image + "," + buffer + "," + common))),
            (Rgb{40, 6, 41}));
}

TEST(ShadertoyJson, CubeAIsDrawnAlongTheRayThatReadsIt) {
  const Scratch scratch;
  const std::string cube = json_pass(
      "cubemap", "void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 ray) { o.rgb = ray + from; }", "", "257");
  const std::string image = json_pass(
      "image",
      "void mainImage(out vec4 o, vec2 p) { for (int i = 0; i < 6; i++) { vec3 d = vec3(.3, -.5, .2); "
      "d[i / 2] = i % 2 == 0 ? 1. : -1.; if (distance(texture(iChannel0, d).rgb, normalize(d)) < .01) o.r += .1; } }",
      json_input(0, "cubemap", "41"));
  EXPECT_EQ(rendered_pixel(scratch.write("a.json", json_shader(cube + "," + image))), (Rgb{153, 0, 0}));
}

TEST(ShadertoyJson, EverySignatureOfSoundGivesTheSameSamples) {
  const Scratch scratch;
  const auto last_sample = [&](const std::string& code) {
    const std::string path =
        scratch.write("a.json", json_shader(json_pass("image", kEmptyShader) + "," + json_pass("sound", code)));
    const Outcome outcome =
        run_fragplay({"render", path, "--backend", "cpu", "--duration", "0.1", "-o", scratch.path("a.wav")});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::string wav = scratch.read("a.wav");
    std::array<std::int16_t, 2> sample{};
    if (wav.size() >= sizeof sample) std::memcpy(sample.data(), &wav[wav.size() - sizeof sample], sizeof sample);
    return sample;
  };
  const std::array<std::int16_t, 2> expected{3276, -16384};  // 4409 / 44100 and -0.5, of 32768
  EXPECT_EQ(last_sample("vec2 mainSound(int n, float t) { return vec2(float(n) / 44100., -.5); }"), expected);
  EXPECT_EQ(last_sample("float iTime = -.5; vec2 mainSound(float t) { return vec2(t, iTime); }"), expected);
  EXPECT_EQ(last_sample("#define mainSound(t) vec2(t, -.5)"), expected);
  EXPECT_EQ(last_sample("vec2 mainSound( in int samp,float t) { return vec2(t, -.5); } "
                        "vec2 echo(float t) { return mainSound( in int samp,t); }"),
            expected);
}

TEST(ShadertoyJson, PathsNeverLeaveTheFolder) {
  const Scratch scratch;
  const std::string secret = scratch.write("secret.tga", grey_picture(1, 1));
  scratch.write("in/x/other", "");
  std::filesystem::create_symlink(secret, scratch.path("in/link.tga"));
  std::filesystem::create_directory_symlink(scratch.path(), scratch.path("in/up"));
  for (const std::string& path : Words{secret, "../secret.tga", "x/../../secret.tga", R"(..\\secret.tga)",
                                       R"(../secret.tga\u0000/x/a.png)", "link.tga", "up/secret.tga"}) {
    const std::string pass = json_pass("image", kEmptyShader, json_input(0, "texture", "0", path));
    EXPECT_THAT(error_of_loading(scratch.write("in/a.json", json_shader(pass))), HasSubstr("cannot be found")) << path;
  }
  const std::string including = json_pass("image", "#include <" + scratch.write("secret.glsl", kEmptyShader) + ">");
  EXPECT_THAT(error_of_loading(scratch.write("in/a.json", json_shader(including))), HasSubstr("cannot include"));
}

TEST(ShadertoyJson, ImportedCodeIncludesNothingFromOutside) {
  const Scratch scratch;
  const std::string secret = scratch.write("secret.glsl", kEmptyShader);
  for (const std::string& path : Words{secret, "../secret.glsl", R"(..\\secret.glsl)"}) {
    const std::string json = scratch.write("a.json", json_shader(json_pass("image", "#include <" + path + ">")));
    std::filesystem::remove_all(scratch.entry("out"));
    ASSERT_EQ(run_fragplay({"import", json, scratch.path("out")}).status, 0);
    EXPECT_THAT(error_of_loading(scratch.path("out")), HasSubstr("cannot include")) << path;
  }
  const std::string spliced = json_shader(json_pass("image", R"(#include <.\\\n./secret.glsl>)"));
  EXPECT_THAT(run_fragplay({"import", scratch.write("a.json", spliced), scratch.path("spliced")}).err,
              HasSubstr("would lead out of the new folder"));
}

TEST(ShadertoyJson, LimitsAreNamed) {
  const Scratch scratch;
  const auto error = [&](const std::string& start, const std::string& piece, int count, const std::string& end = "") {
    std::string text = start;
    for (int i = 0; i < count; ++i) text += piece;
    return error_of_loading(scratch.write("a.json", text + end));
  };
  EXPECT_THAT(error("", "[", 65), HasSubstr("limit of 64 levels"));
  EXPECT_THAT(error("", "[/*]*/ //\"\n", 65), HasSubstr("limit of 64 levels"));
  EXPECT_THAT(error("[", "0,", 4'000'000), HasSubstr("limit of 4000000 JSON values"));
  EXPECT_THAT(error("[", "0,", 100'000, "0]"), HasSubstr("limit of 100000 shaders"));
  EXPECT_THAT(error(R"({"renderpass":[)", "{},", 64, "{}]}"), HasSubstr("limit of 64 passes"));
}

TEST(ShadertoyJson, HalfAnEmojiAndOldAccentsAreNoErrors) {
  const Scratch scratch;
  const std::string text = json_shader(json_pass("image", kEmptyShader), "\\ud83d \\ud83d\\ude00 \\\\ud83d caf\xe9");
  EXPECT_EQ(read_project(scratch.write("a.json", text)).scene.credits.title, "\ufffd \U0001f600 \\ud83d café");
}

TEST(ShadertoyJson, OtherFilesAreToldForWhatTheyAre) {
  const Scratch scratch;
  const auto error = [&](const std::string& text) { return error_of_loading(scratch.write("a.json", text)); };
  EXPECT_THAT(error(R"({"Error":"Shader not found"})"), HasSubstr("a.json: is an error from Shadertoy's API"));
  EXPECT_THAT(error("\n<!DOCTYPE html><html>"), HasSubstr("a.json: is a saved web page"));
  EXPECT_THAT(error(R"({"name":"package"})"), HasSubstr("holds no Shadertoy shader"));
  EXPECT_THAT(error(R"({"Shader":{"info")"), HasSubstr("is not valid JSON"));
  EXPECT_THAT(error(""), HasSubstr("is empty"));
  EXPECT_THAT(error(std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)), HasSubstr("is not a shader"));
  EXPECT_THAT(error(json_shader(json_pass("image", kEmptyShader, json_input(7, "keyboard", "33")))),
              HasSubstr("channel \"7\""));
  EXPECT_THAT(error(json_shader(R"({"type":"image","code":3})")), HasSubstr("no code"));
  EXPECT_THAT(error(json_shader(json_pass("image", std::string("\\n\\nx") + kEmptyShader))),
              HasSubstr("a.json (Image):3: "));
}

}  // namespace
}  // namespace fragplay::test
