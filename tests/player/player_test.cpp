#include <unistd.h>

#include <sstream>

#include "../media/profiles.h"
#include "../viewer/compositor.h"
#include "packing.h"

namespace fragplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Player : public Packing {
 protected:
  void use_plain_shader(const std::string& more = "") const {
    source_.write("image.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(p.x < 160., 0, p.x >= 160., 1); }");
    source_.write("fragplay.toml",
                  "title = 'Halves'\n[window]\nsize = '320x200'\n[[pass]]\ncode = 'image.glsl'\n" + more);
  }

  // For use_plain_shader(). `patience` counts the usual waits that the window may take to open.
  static void expect_window_until_escape(Desktop& desktop, Process& program, int patience = 1) {
    while (!desktop.find_window()) ASSERT_GT(--patience, 0) << program.err();
    EXPECT_TRUE(eventually([&] { return desktop.title().starts_with("Halves"); }));
    EXPECT_TRUE(eventually(
        [&] { return desktop.pixel(80, 100) == Rgb{255, 0, 0} && desktop.pixel(240, 100) == Rgb{0, 0, 255}; }));
    EXPECT_EQ(desktop.size(), (Size{320, 200}));
    desktop.key("Escape");
    ASSERT_TRUE(eventually([&] { return !program.running(); }));
    EXPECT_EQ(program.wait().status, 0) << program.err();
  }
};

TEST_F(Player, GivesTheSamePixelsAsTheSource) {
  const std::string demo = pack("demo", {"--exe"});
  EXPECT_TRUE(picture_from({demo}, "cpu") == source_picture("cpu"));
  EXPECT_TRUE(picture_from({demo}, "vulkan") == source_picture("vulkan"));
  EXPECT_TRUE(picture_from({pack("small", {"--exe", "--gpu-only"})}, "vulkan") == source_picture("vulkan"));
}

TEST_F(Player, GivesAShowsPixelsAndEndsWithIt) {
  source_.write("tune.glsl", "vec2 mainSound(int samp, float time) { return vec2(sin(3e3 * time)); }");
  source_.write("ear.glsl",
                "#iChannel0 \"file://x.mp3\"\nvoid mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p / 64.); }");
  source_.write("spots.toml", source_.read("fragplay.toml"));
  source_.write("fragplay.toml",
                "music = 'tune.glsl'\n[[scene]]\nsource = 'spots.toml'\nlength = 0.52\n"
                "[[scene]]\nsource = 'ear.glsl'\nlength = 0.5\nfade = 0.1");
  const std::string demo = pack("demo", {"--exe"});
  EXPECT_TRUE(picture_from({demo}, "cpu") == source_picture("cpu"));
  EXPECT_TRUE(picture_from({pack("small", {"--exe", "--gpu-only"})}, "vulkan") == source_picture("vulkan"));
  EXPECT_THAT(run({demo, "--about"}).out, HasSubstr("Spots, by The author"));
  const Desktop desktop;
  EXPECT_EQ(
      run({demo, "--size", "64x36"}, {desktop.variable(), "ALSA_CONFIG_PATH=" + out_.write("silent.conf", "")}).status,
      0);
}

TEST_F(Player, KeepsToItsSizes) {
  EXPECT_LE(std::filesystem::file_size(pack("demo", {"--exe"})), 2'000'000U);
  EXPECT_LE(std::filesystem::file_size(pack("small", {"--exe", "--gpu-only"})), 900'000U);
}

TEST_F(Player, EvenTheSmallOneHasWhatEachKindOfMediaNeeds) {
  const std::string chirp = "aevalsrc=0.02*sin(9000*t*t):d=1";
  for (const std::string extension : {"bmp", "jpg", "wav", "ogg", "flac", "mp3", "absent.png"}) {
    SCOPED_TRACE(extension);
    const bool picture = extension == "bmp" || extension == "jpg";
    if (extension != "absent.png") {
      source_.write("input." + extension,
                    text_of(made_by_ffmpeg(picture ? "testsrc=s=32x32:d=1:r=1" : chirp, extension)));
    }
    write_project("channel2 = { file = 'input." + extension + "' }");
    const Bytes played = picture_from({pack("small", {"--gpu-only", "--missing", "stand-in"})}, "vulkan");
    const Bytes expected = source_picture("vulkan");
    // fragplay decodes these two with ffmpeg, and the player with libraries that round a few samples the other way.
    const int allowed = extension == "mp3" || extension == "ogg" ? 1 : 0;
    EXPECT_TRUE(
        std::ranges::equal(played, expected, [&](int one, int other) { return std::abs(one - other) <= allowed; }));
  }
}

TEST_F(Player, GetsWhatItCannotDecodeConvertedWithoutLoss) {
  const std::string film = "testsrc=s=32x32:d=1,format=rgba,colorchannelmixer=aa=0.5";
  const Words one{"-frames:v", "1"};
  const std::map<std::string, Bytes> files{
      {"webp", made_by_ffmpeg(film, "webp", one)},
      {"exr", made_by_ffmpeg(film, "exr", one)},
      {"deep tiff", made_by_ffmpeg(film + ",format=rgba64le", "tiff", one)},
      {"deep png", made_by_ffmpeg(film + ",format=rgba64be", "png", one)},
      {"profile", with_profile(made_by_ffmpeg(film, "jpg", one), profile_with_red_for_green())},
      {"gif", made_by_ffmpeg(film, "gif")},
      {"film", made_by_ffmpeg(film, "webm")}};
  source_.write("image.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel2, p / 64.); o.r *= o.a; }");
  write_project("channel2 = { file = 'input' }");
  for (const auto& [name, file] : files) {
    source_.write("input", text_of(file));
    const std::string demo = pack("demo", {"--exe"});
    const Bytes expected = source_picture("cpu");
    EXPECT_TRUE(picture_from({demo}, "cpu") == expected) << name;
    EXPECT_TRUE(picture_from(fragplay_command({"render", demo}), "cpu", {"PATH=/nonexistent"}) == expected) << name;
    EXPECT_TRUE(picture_from({pack("small", {"--gpu-only"})}, "vulkan") == source_picture("vulkan")) << name;
  }
}

TEST_F(Player, GetsALongVideoAsJpegs) {
  source_.write("input", text_of(made_by_ffmpeg("testsrc=s=1280x720:d=1,noise=alls=40:allf=t", "avi", {"-q:v", "1"})));
  source_.write("image.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel2, p / iResolution.xy); }");
  write_project("channel2 = { file = 'input', filter = 'mipmap' }");
  EXPECT_THAT(try_pack("demo", {"--exe"}).err, HasSubstr("a JPEG for each frame"));
  EXPECT_TRUE(std::ranges::equal(picture_from({out_.path("demo")}, "cpu"), source_picture("cpu"),
                                 [](int one, int other) { return std::abs(one - other) <= 3; }));
}

TEST_F(Player, StartsInARootThatHasOnlyTheCLibrary) {
  const Scratch root;
  std::filesystem::copy_file(pack("demo", {"--exe"}), root.path("demo"));
  std::istringstream words(run({"ldd", root.path("demo")}, {"LD_PRELOAD="}).out);
  for (std::string word; words >> word;) {
    if (!word.starts_with('/')) continue;
    EXPECT_THAT(word, testing::ContainsRegex("/(ld-linux.*|lib[cm])\\.so"));
    root.write(word.substr(1), text_of(read_file(word)));
    std::filesystem::permissions(root.path(word.substr(1)), std::filesystem::perms::owner_all);
  }
  Words command{"unshare", "--root", root.path(), "/demo", "--size", "64x36",
                "--time",  "0.5",    "--frames",  "4",     "-o",     "/x.png"};
  if (geteuid() != 0) {
    if (run({"unshare", "--map-root-user", "true"}).status != 0) GTEST_SKIP() << "this user may not change the root";
    command.insert(command.begin() + 1, "--map-root-user");
  }
  const Outcome outcome = run(command, {"LD_PRELOAD="});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("using the interpreter"));
  EXPECT_TRUE(pixels_of(root.path("x.png")) == source_picture("cpu"));
}

TEST_F(Player, PlaysInAWindowOnEitherBackEnd) {
  use_plain_shader();
  Desktop desktop;
  for (const std::string& demo : {pack("demo", {"--exe"}), pack("small", {"--gpu-only"})}) {
    Process program({demo}, {desktop.variable()});
    expect_window_until_escape(desktop, program);
  }
}

TEST_F(Player, PlaysOnWayland) {
  use_plain_shader();
  Desktop desktop;
  const Compositor compositor(desktop);
  for (const std::string& demo : {pack("demo", {"--exe"}), pack("small", {"--gpu-only"})}) {
    ASSERT_TRUE(eventually([&] { return desktop.pixel(159, 300) != Rgb{255, 0, 0}; }));
    Process program({demo, "--full-screen"}, compositor.environment());
    ASSERT_TRUE(eventually([&] {
      return desktop.pixel(159, 300) == Rgb{255, 0, 0} && desktop.pixel(160, 300) == Rgb{0, 0, 255};
    })) << program.err();
    desktop.key("Escape");
    ASSERT_TRUE(eventually([&] { return !program.running(); }));
    EXPECT_EQ(program.wait().status, 0) << program.err();
  }
}

TEST_F(Player, PlaysItsSoundAndEndsAtItsLength) {
  source_.write("sound.glsl", "vec2 mainSound(int n, float t) { return vec2(.5, -.25); }");
  use_plain_shader("[[pass]]\ntype = 'sound'\ncode = 'sound.glsl'");
  const std::string recorder = out_.write("alsa.conf", "pcm.!default { type file slave.pcm { type null } file \"" +
                                                           out_.write("heard", "") + "\" format raw }");
  const Desktop desktop;
  for (const char* edition : {"--exe", "--gpu-only"}) {
    out_.write("heard", "");
    const Outcome outcome =
        run({pack("demo", {edition, "--length", "1"})}, {desktop.variable(), "ALSA_CONFIG_PATH=" + recorder});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(out_.read("heard"),
                HasSubstr(text_of(bytes_of(std::array<std::int16_t, 4>{16384, -8192, 16384, -8192}))))
        << edition;
  }
}

TEST_F(Player, ShowsItsCreditsAndLicences) {
  const std::string about = run({pack("demo", {"--exe", "--title", "Red\x1b[31m"}), "--about"}).out;
  EXPECT_THAT(about, AllOf(HasSubstr("Red?[31m, by The author"), HasSubstr("GLFW"), HasSubstr("Apache License")));
  EXPECT_THAT(run({pack("small", {"--gpu-only"}), "--about"}).out, AllOf(HasSubstr("volk"), Not(HasSubstr("Highway"))));
}

TEST_F(Player, RefusesBadUsageAndADamagedSelf) {
  const std::string demo = pack("small", {"--gpu-only"});
  for (const char* option : {"--frames=0", "--size=9", "--time=x", "--nonsense", "-z", "--fps", "-ox.mp4", "file"}) {
    EXPECT_EQ(run({demo, option}).status, 2) << option;
  }
  EXPECT_THAT(run({demo, "--backend", "cpu", "-o", out_.path("x.png")}).err, HasSubstr("has no interpreter"));
  EXPECT_THAT(run({demo, "--demo", "2"}).err, HasSubstr("has no demo 2"));

  EXPECT_EQ(run({demo, "--full-screen", "-o", out_.path("x.png")}).status, 2);
  std::filesystem::create_symlink(demo, out_.path("link.png"));
  EXPECT_THAT(run({demo, "-o", out_.path("link.png")}).err, HasSubstr("this command reads it"));

  Bytes damaged = read_file(demo);
  damaged[damaged.size() - 100] ^= 1;
  write_file(demo, damaged);
  const Outcome outcome = run({demo});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("checksum"));
}

// One test, since making a Wine prefix takes most of the time.
TEST_F(Player, RunsOnWindows) {
  if (!std::filesystem::exists(BUILD_DIR "/players/windows.exe") || run({"wine", "--version"}).status != 0) {
    GTEST_SKIP() << "this needs Wine, and build_scripts/players.sh windows";
  }
  const std::string demo = pack("démo.exe", {"--exe", "--target", "windows"});
  EXPECT_LE(std::filesystem::file_size(demo), 2'300'000U);
  const std::string headers = run({"objdump", "-p", demo}).out;
  EXPECT_THAT(headers,
              AllOf(HasSubstr("(Windows GUI)"), HasSubstr("DLL Name: KERNEL32"), Not(HasSubstr("DLL Name: lib"))));

  Desktop desktop;
  const Scratch prefix;
  const Words wine{desktop.variable(), "WINEPREFIX=" + prefix.path(), "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
                   "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=d"};
  const Process server({"wineserver", "--foreground", "--persistent"}, wine);
  EXPECT_TRUE(picture_from({"wine", demo}, "cpu", wine) == source_picture("cpu"));

  use_plain_shader();
  Process program({"wine", pack("halves.exe", {"--target", "windows"}), "--backend", "cpu"}, wine);
  expect_window_until_escape(desktop, program, 4);
  run({"wineserver", "--kill"}, wine);
}

}  // namespace
}  // namespace fragplay::test
