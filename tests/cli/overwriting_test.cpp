#include "workplace.h"

namespace fragplay::test {
namespace {

class Overwriting : public Workplace {
 protected:
  void keeps(const std::string& name, const std::string& line,
             const std::string& saying = "this command reads it") const {
    const std::string before = files.read(name);
    refuses(line, saying);
    EXPECT_TRUE(files.read(name) == before) << line;
  }
};

TEST_F(Overwriting, RenderKeepsAnInputUnderAnyName) {
  picture("moon.png");
  files.write("moon.frag", "uniform sampler2D u_tex0; void main() { gl_FragColor = texture2D(u_tex0, vec2(0)); }");
  std::filesystem::create_symlink("moon.png", files.path("soft.png"));
  std::filesystem::create_hard_link(files.entry("moon.png"), files.entry("hard.png"));
  std::filesystem::create_directory_symlink(".", files.path("here"));
  for (const std::string& output :
       Words{"moon.png", "./moon.png", "soft.png", "hard.png", "here/moon.png", files.path("moon.png")}) {
    keeps("moon.png", "render moon.frag -o " + output);
  }
  picture("other.png");
  succeeds("render moon.frag --size 2x2 -o other.png");
}

TEST_F(Overwriting, RenderKeepsWhatItsOptionsName) {
  shader("show.glsl", kShow);
  picture("media/a.png");
  shader("named.glsl", kShow, "#iChannel0 \"file://a.png\"");
  files.write("song.wav", text_of(made_by_ffmpeg("sine=d=0.1", "wav")));
  keeps("media/a.png", "render show.glsl --set iChannel0=media/a.png -o media/a.png");
  keeps("media/a.png", "render named.glsl --media media -o media/a.png");
  keeps("song.wav", "render named.glsl --media media --audio song.wav -o song.wav");
}

TEST_F(Overwriting, NumberedOutputsAreCheckedBeforeTheFirstIsWritten) {
  shader("show.glsl", kShow);
  picture("out/f0020.png");
  const std::string command = "render show.glsl --set iChannel0=out/f0020.png --size 2x2 ";
  keeps("out/f0020.png", command + "--frames 1000000000 -o out/f%04d.png");
  keeps("out/f0020.png", command + "--frames 3 -o out/f%03d0.png");
  EXPECT_FALSE(std::filesystem::exists(files.entry("out/f0000.png")));
  succeeds(command + "--range 17:19 -o out/f%04d.png");
  succeeds(command + "--range 19:21 -o out/f%d.png");
}

TEST_F(Overwriting, PackAndYarivKeepTheirInputs) {
  shader("a.glsl", "");
  succeeds("pack a.glsl -o a.fplay");
  keeps("a.fplay", "pack a.fplay --title New -o ./a.fplay");
  keeps("a.fplay", "pack . -o a.fplay");
  succeeds("import a.fplay a");
  keeps("a/image.spv", "yariv encode a/image.spv a/../a/image.spv");
}

TEST_F(Overwriting, PackReplacesOnlyItsOwnProducts) {
  for (const char* name : {"a.glsl", "b.glsl", "notes", "notes.fplay", "notes.h"}) shader(name, "");
  keeps("a.glsl", "pack -o a.glsl b.glsl", "pack replaces only");
  keeps("notes", "pack b.glsl --exe -o notes", "pack replaces only");
  keeps("notes.fplay", "pack b.glsl -o notes.fplay", "pack replaces only");
  keeps("notes.h", "pack b.glsl --header -o notes.h", "pack replaces only");
  files.write("empty", "");
  for (int round = 0; round < 2; ++round) {
    for (const std::string output : {"x.fplay", "x.h --header", "empty", "demo-1.2"})
      succeeds("pack b.glsl -o " + output);
  }
}

TEST_F(Overwriting, PackRefusesTheExtensionOfAnotherFormat) {
  shader("a.glsl", "");
  for (const std::string output :
       {"x.mp4", "x.PNG", "x.json", "x.zip", "x.h", "x.exe", "x.exe --exe", "x.fplay --exe", "x.fplay --header"}) {
    refuses("pack a.glsl -o " + output, "is the name of");
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(files.entry()), {}), 1);
}

}  // namespace
}  // namespace fragplay::test
