#include <filesystem>

#include "workplace.h"

namespace fragplay::test {
namespace {

namespace fs = std::filesystem;
using OnWindows = Workplace;

TEST_F(OnWindows, PathsMayHaveBackslashesAndAnyCase) {
  picture("demo/art/leaf.png");
  files.write("demo/lib/show.glsl", std::string("#define SHOW ") + kShow);
  shader("demo/a.glsl", "SHOW", "#include \"lib\\show.glsl\"\n#iChannel0 \"Art\\Leaf.png\"");
  succeeds(R"(pack DEMO\a.glsl -o demo\a.fplay)");
  EXPECT_EQ(pixel(R"(demo\a.fplay)"), kLeaf);
  refuses(R"(render demo/a.glsl -o Demo\ART\leaf.png)", "this command reads it");
  succeeds(R"(render demo\a.glsl --size 4x2 --frames 2 -o demo\f%d.png)");
  EXPECT_TRUE(fs::exists(files.entry("demo/f1.png")));
}

TEST_F(OnWindows, NothingOutsideTheSourcesFolderIsPacked) {
  picture("private.png");
  for (const std::string& path : {std::string(R"(..\private.png)"), files.path("private.png")}) {
    shader("theirs/a.glsl", kShow, "#iChannel0 \"" + path + '"');
    EXPECT_EQ(pixel("theirs/a.glsl"), kLeaf);
    refuses("pack theirs/a.glsl -o a.fplay", "outside its own folder");
  }
}

TEST_F(OnWindows, AFileCannotNameANetworkPath) {
  for (const std::string path :
       {R"(\\localhost\share\a.glsl)", "//localhost/share/a.glsl", R"(\??\UNC\localhost\a.glsl)"}) {
    shader("include.glsl", "", "#include \"" + path + '"');
    shader("channel.glsl", kShow, "#iChannel0 \"" + path + '"');
    files.write("project/fragplay.toml", "[[pass]]\ncode = '" + path + "'");
    for (const std::string source : {"include.glsl", "channel.glsl", "project"})
      refuses("check " + source, "network path");
  }
}

TEST_F(OnWindows, FfmpegIsFoundBesideTheProgramButNotInTheWorkingFolder) {
  files.write("a.webp", text_of(made_by_ffmpeg("color=white:s=2x2,format=rgb24", "tiff",
                                               {"-frames:v", "1", "-pix_fmt", "rgb24"})));
  shader("a.glsl", kShow, "#iChannel0 \"a.webp\"");
  fs::create_directory(files.entry("bin"));
  fs::copy_file(fragplay_command({}).front(), files.entry("bin/fragplay.exe"));
  fs::copy_file(FFMPEG_PROGRAM, files.entry("ffmpeg.exe"));
  const auto render = [&] {
    return run({files.path("bin/fragplay.exe"), "render", "a.glsl", "--size", "1x1", "-o", "-"}, {"PATH=C:\\nothing"},
               files.path());
  };
  EXPECT_THAT(render().err, HasSubstr("without ffmpeg"));
  fs::rename(files.entry("ffmpeg.exe"), files.entry("bin/ffmpeg.exe"));
  EXPECT_EQ(last_pixel(render().out), (Rgb{255, 255, 255}));
}

TEST_F(OnWindows, TheConsoleProgramPassesOnOutputAndStatus) {
  const std::string program = fs::path(fragplay_command({}).front()).replace_extension("com").string();
  EXPECT_THAT(run({program, "--version"}).out, testing::StartsWith("fragplay "));
  const Outcome outcome = run({program, "render", "né \"x\".glsl", "--nonsense"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("no option --nonsense"));
}

}  // namespace
}  // namespace fragplay::test
