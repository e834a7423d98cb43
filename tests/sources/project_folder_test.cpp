#include <algorithm>
#include <filesystem>

#include "bundle/bundle.h"
#include "reading.h"
#include "sources/import.h"
#include "support/system.h"

namespace fragplay::test {
namespace {

constexpr const char* kWholeProject = R"(
title = "A \"title\"\nof\\ two lines\u0007"
author = "Someone"
common = ["one.glsl", "two.glsl"]

[window]
size = "800x450"
full_screen = true
length = 12.5
loop = true

[[parameter]]
name = "tint"
type = "color3"
value = [0.1, 0.2, 0.3]
min = 0
max = 1
step = 0.01

[[buffer]]
name = "state"
size = "3x5"

[[pass]]
buffer = "state"
code = "state.glsl"
channel0 = { buffer = "state", filter = "nearest" }
channel2 = { type = "keyboard" }
channel3 = { type = "microphone" }

[[pass]]
code = "show.glsl"
channel0 = { buffer = "state", wrap = "mirror" }
channel9 = { file = "art/grey.tga", flip = false, red_only = true }
)";

void write_whole_project(const Scratch& scratch) {
  scratch.write("p/fragplay.toml", kWholeProject);
  scratch.write("p/art/grey.tga", grey_picture(10, 20));
  scratch.write("p/one.glsl", "#include \"lib/one.glsl\"");
  scratch.write("p/lib/one.glsl", "#define ONE 1.");
  scratch.write("p/two.glsl", "#define TWO (ONE + ONE)");
  scratch.write("p/state.glsl", "void mainImage(out vec4 o, vec2 p) { o.r = iResolution.y * TWO / 255.; }");
  scratch.write("p/show.glsl",
                "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel9, ivec2(0), 0); "
                "o.g += texture(iChannel0, p).r; o.b += tint.g; }");
}

TEST(ProjectFolder, SaysAllThatAProjectCan) {
  const Scratch scratch;
  write_whole_project(scratch);
  EXPECT_EQ(rendered_pixel(scratch.path("p")), (Rgb{10, 10, 51}));
  const Scene scene = read_project(scratch.path("p/fragplay.toml")).scene;
  EXPECT_EQ(scene.window, (WindowDefaults{Size{800, 450}, true, 12.5, true}));
  EXPECT_EQ(scene.passes.at(1).channels.at(0).sampler, (Sampler{Filter::linear, Wrap::mirror}));
}

TEST(ProjectFolder, ReadsTheSameHoweverItWasSaved) {
  const Scratch scratch;
  write_whole_project(scratch);
  const Project expected = read_project(scratch.path("p"));
  std::string old_mac = kWholeProject;
  std::ranges::replace(old_mac, '\n', '\r');
  for (const std::string& text : {"\xef\xbb\xbf" + old_mac, "```toml" + std::string(kWholeProject) + "```\n"}) {
    scratch.write("p/fragplay.toml", text);
    EXPECT_EQ(read_project(scratch.path("p")), expected);
  }
}

TEST(ProjectFolder, MistakesNameTheirLine) {
  const Scratch scratch;
  scratch.write("a.glsl", kEmptyShader);
  const auto error = [&](const std::string& lines) {
    scratch.write("fragplay.toml", "[[pass]]\ncode = 'a.glsl'\n" + lines);
    return error_of_loading(scratch.path());
  };
  EXPECT_EQ(error(""), "no error");
  EXPECT_THAT(error("chanel0 = { buffer = 'A' }"), HasSubstr("fragplay.toml:3: 'chanel0' has no meaning here"));
  EXPECT_THAT(error("channel0 = { buffer = 'A' }"), HasSubstr("fragplay.toml:3: no pass writes the buffer 'A'"));
  EXPECT_THAT(error("channel0 = { file = 'a.png', filter = 'cubic' }"), HasSubstr(":3: 'filter' must be one of"));
  EXPECT_THAT(error("[window]\nsize = '99999x1'"), HasSubstr(":4: 'size' must be like"));
  EXPECT_THAT(error("[[parameter]]\nname = 'x; float y'"), HasSubstr(":3: 'x; float y' cannot be the name"));
  EXPECT_THAT(error("[[pass]]\ncode = 'a.glsl'"), HasSubstr("exactly one Image pass"));
  for (const char* malformed : {"= 1", "é = 1", "[=", "x = [1 é]"}) {
    EXPECT_THAT(error(malformed), HasSubstr("fragplay.toml:3: ")) << malformed;
  }
  EXPECT_THAT(error("'é' = 1"), HasSubstr("'é' has no meaning here"));
  EXPECT_THAT(error("あ = 1"), HasSubstr("あ"));
  std::string choices;
  for (int i = 0; i < 1025; ++i) choices += "{ value = 1 },";
  EXPECT_THAT(error("[[parameter]]\nname = 'x'\nchoices = [" + choices + "]"),
              HasSubstr(":5: a parameter takes up to 1024 choices"));
  EXPECT_THAT(error("#" + std::string(1 << 20, 'x')), HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(error("#" + std::string(10'000, '.')), HasSubstr("limit of 10000 dots"));
  scratch.write("fragplay.toml", "format = 2");
  EXPECT_THAT(error_of_loading(scratch.path()), HasSubstr("a later fragplay"));
}

TEST(ProjectFolder, TextInAnyScriptStaysAsItIs) {
  const Scratch scratch;
  const std::string text = "État \u07ff\u0800 あ \uffff \U0001f600 \U000f0001";
  scratch.write("Ж.glsl", kEmptyShader);
  scratch.write("fragplay.toml", "title = \"\"\"\\\n  " + text + " \\u00e9\"\"\" # é\n[[pass]]\ncode = 'Ж.glsl'");
  EXPECT_EQ(read_project(scratch.path()).scene.credits.title, text + " é");
}

TEST(ProjectFolder, NamesOnlyPlainFiles) {
  const Scratch scratch;
  scratch.write("a.glsl", kEmptyShader);
  make_pipe(scratch.path("pipe"));
  const auto error = [&](const std::string& path) {
    return error_of_loading(scratch.write("fragplay.toml", "[[pass]]\ncode = \"" + path + '"'));
  };
  EXPECT_THAT(error("pipe"), HasSubstr("is a pipe or a device"));
  EXPECT_THAT(error("/dev/zero"), HasSubstr("is a pipe or a device"));
  EXPECT_THAT(error("a.glsl\\u0000.png"), HasSubstr("null character"));
}

TEST(Import, NoFileGetsANameThatWindowsTakesForADevice) {
  EXPECT_EQ(sources::safe_file_name("Aux"), "Aux_");
  EXPECT_EQ(sources::safe_file_name("com1.tar.png"), "com1_.tar.png");
  EXPECT_EQ(sources::safe_file_name("cone.png"), "cone.png");
}

void expect_import_renders_the_same(const std::string& source, const std::string& folder, const Words& options = {}) {
  Words import{"import", source, folder};
  import.insert(import.end(), options.begin(), options.end());
  const Outcome outcome = run_fragplay(import);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Words scene{"--backend", "cpu", "--size", "8x8", "--frames", "2"};
  Words scene_with_options = scene;
  scene_with_options.insert(scene_with_options.end(), options.begin(), options.end());
  EXPECT_EQ(rendered_bytes(folder, scene), rendered_bytes(source, scene_with_options));
}

TEST(Import, KeepsAWholeProjectThroughGlslAndThroughABundle) {
  const Scratch scratch;
  write_whole_project(scratch);
  expect_import_renders_the_same(scratch.path("p"), scratch.path("copy"));
  Scene original = read_project(scratch.path("p")).scene;
  original.media.at(1).paths = {"media/grey.tga"};
  EXPECT_EQ(read_project(scratch.path("copy")).scene, original);

  ASSERT_EQ(run_fragplay({"pack", scratch.path("p"), "-o", scratch.path("p.fplay")}).status, 0);
  expect_import_renders_the_same(scratch.path("p.fplay"), scratch.path("modules"));
}

TEST(Import, KeepsDirectivesSettingsAndStandIns) {
  const Scratch scratch;
  const std::string glsl = scratch.write("a.glsl", R"(#iChannel0 "self"
      #iUniform float k = 0
      void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p) + k; })");
  expect_import_renders_the_same(glsl, scratch.path("glsl"), {"--set", "k=0.25"});
  EXPECT_THAT(scratch.read("glsl/a.glsl"), HasSubstr("// Now in fragplay.toml: #iUniform float k"));

  const std::string json = scratch.write(
      "a.json", json_shader(json_pass("image", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, p / 9.); }",
                                      json_input(1, "texture", "30", "/presets/tex16.png", "nearest", "repeat"))));
  expect_import_renders_the_same(json, scratch.path("json"), {"--missing", "stand-in"});
}

TEST(Import, NeverWritesOverAFileOrLeavesHalfAFolder) {
  const Scratch scratch;
  write_whole_project(scratch);
  scratch.write("out/image.glsl", "mine");
  const Outcome outcome = run_fragplay({"import", scratch.path("p"), scratch.path("out")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("image.glsl: exists already"));
  EXPECT_EQ(scratch.read("out/image.glsl"), "mine");

  scratch.write("blocked/media", "a file where a folder is needed");
  EXPECT_EQ(run_fragplay({"import", scratch.path("p"), scratch.path("blocked")}).status, 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.entry("blocked")), {}), 1);
}

TEST(Import, FollowsNoLinkAndUndoesEarlierDemosOnAFailure) {
  const Scratch scratch;
  const std::string shader = json_shader(json_pass("image", kEmptyShader));
  const std::string json = scratch.write("a.json", "[" + shader + "," + shader + "]");
  std::filesystem::create_directories(scratch.entry("out/2-Title"));
  std::filesystem::create_symlink(scratch.path("victim"), scratch.path("out/2-Title/image.glsl"));
  EXPECT_THAT(run_fragplay({"import", json, scratch.path("out")}).err, HasSubstr("exists already"));
  EXPECT_FALSE(std::filesystem::exists(scratch.entry("victim")));
  EXPECT_FALSE(std::filesystem::exists(scratch.entry("out/1-Title")));
}

TEST(Import, KeepsABundlesNamesInsideTheFolderAndItsTextAsText) {
  const Scratch scratch;
  const std::string secret = scratch.write("secret.tga", grey_picture(1));
  const std::string picture = grey_picture(2);
  Demo demo = compiler::compile(compiler::image_project(kEmptyShader));
  demo.scene.credits.title = "\"\n[[pass]]\x1b \xe9 \xf4\x90\x80\x80";
  demo.scene.passes[0].name = "../../up";
  for (const std::string& name : Words{"../up.tga", "..\\up.tga", "..", std::string("a\0/../b", 7), secret}) {
    demo.scene.passes[0].channels.push_back({InputKind::media, static_cast<int>(demo.scene.media.size())});
    demo.scene.media.push_back(
        {MediaKind::image, {name}, false, MediaState::file, {Bytes(picture.begin(), picture.end())}});
  }
  demo.scene.media.back() = {MediaKind::image, {secret}, false, MediaState::stand_in};
  const std::string packed = scratch.write("a.fplay", text_of(bundle::write({&demo, 1})));
  EXPECT_EQ(sources::Playlist::open(packed).load(0, {}).scene.media.back().state, MediaState::stand_in);

  ASSERT_EQ(run_fragplay({"import", packed, scratch.path("in/out")}).status, 0);
  Words files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.entry("in"))) {
    if (entry.is_regular_file())
      files.push_back(entry.path().lexically_relative(scratch.entry("in/out")).generic_string());
  }
  EXPECT_THAT(files, ::testing::UnorderedElementsAre("fragplay.toml", "up.spv", "media/up.tga", "media/up_2.tga",
                                                     "media/unnamed", "media/b"));
  const Scene scene = sources::Playlist::open(scratch.path("in/out")).load(0, {}).scene;
  EXPECT_EQ(scene.credits.title, "\"\n[[pass]]\x1b é ô\xc2\x90\xc2\x80\xc2\x80");
  EXPECT_EQ(scene.media.back().state, MediaState::stand_in);
}

TEST(Import, WritesNoFolderThatCouldNotBeOpened) {
  const Scratch scratch;
  const std::string json = json_shader(json_pass("image", kEmptyShader), std::string(10'001, '.'));
  EXPECT_THAT(run_fragplay({"import", scratch.write("a.json", json), scratch.path("out")}).err,
              HasSubstr("a.json: is past the limit of 10000 dots"));
}

TEST(Import, GivesEachDemoAFolderWhateverItsTitle) {
  const Scratch scratch;
  const std::string pass = json_pass("image", kEmptyShader);
  const std::string title = "../../x\\\"\\n[[pass]]\\u0000";
  const std::string json =
      scratch.write("a.json", "[" + json_shader(pass, title) + "," + json_shader(pass, "..") + "]");
  ASSERT_EQ(run_fragplay({"import", json, scratch.path("out")}).status, 0);
  const auto playlist = sources::Playlist::open(scratch.path("out"));
  ASSERT_EQ(playlist.size(), 2U);
  EXPECT_EQ(playlist.entries()[0].path, scratch.path("out/1-x_pass"));
  EXPECT_EQ(playlist.entries()[1].path, scratch.path("out/2-unnamed"));
  EXPECT_EQ(playlist.load(0, {}).scene.credits, read_project(json).scene.credits);
}

}  // namespace
}  // namespace fragplay::test
