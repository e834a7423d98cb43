#include "base/files.h"
#include "media/stock.h"
#include "support/system.h"
#include "workplace.h"

namespace fragplay::test {
namespace {

class Strangers : public Workplace {
 protected:
  Strangers() { picture("private/photo.png"); }

  void expect_kept_private(const std::string& source, const std::string& file = "private/photo.png") const {
    const std::string whole = system::follow_links(files.path(file));
    refuses("pack " + source + " -o x.fplay", whole);
    refuses("import " + source + " copy", whole);
    EXPECT_FALSE(std::filesystem::exists(files.entry("x.fplay")) || std::filesystem::exists(files.entry("copy")));
  }
};

TEST_F(Strangers, NoPathOrLinkLeadsPackOrImportOutOfTheSourcesFolder) {
  files.write("theirs/x", "");
  std::filesystem::create_symlink("../private/photo.png", files.path("theirs/link.png"));
  std::filesystem::create_directory_symlink("../private", files.path("theirs/art"));
  for (const std::string& path :
       Words{"../private/photo.png", files.path("private/photo.png"), "link.png", "art/photo.png"}) {
    SCOPED_TRACE(path);
    shader("theirs/s.glsl", kShow, "#iChannel0 \"file://" + path + "\"");
    expect_kept_private("theirs/s.glsl");
    shader("theirs/s.glsl", kShow);
    files.write("theirs/fragplay.toml", "[[pass]]\ncode = 's.glsl'\nchannel0 = { file = '" + path + "' }");
    expect_kept_private("theirs");
    EXPECT_EQ(pixel("theirs"), kLeaf);
  }
  files.write("theirs/t.frag", "uniform sampler2D u_tex0; // ../private/photo.png\nvoid main() {}");
  expect_kept_private("theirs/t.frag");
}

TEST_F(Strangers, AFolderWhoseNameOnlyStartsTheSameIsOutside) {
  shader("priv/s.glsl", kShow, "#iChannel0 \"file://../private/photo.png\"");
  expect_kept_private("priv/s.glsl");
}

TEST_F(Strangers, ALinkToABundleIsMediaToo) {
  shader("private/s.glsl", kShow, "#iChannel0 \"file://photo.png\"");
  succeeds("pack private/s.glsl -o private/s.fplay");
  files.write("theirs/x", "");
  std::filesystem::create_symlink("../private/s.fplay", files.path("theirs/s.fplay"));
  expect_kept_private("theirs", "private/s.fplay");
}

TEST_F(Strangers, ImportCopiesNoTextFromOutsideButPackMayCompileIt) {
  files.write("private/notes.txt", "not for sharing");
  shader("theirs/s.glsl", "", "#if 0\n#include \"../private/notes.txt\"\n#endif");
  refuses("import theirs/s.glsl copy", "private/notes.txt");
  succeeds("pack theirs/s.glsl -o x.fplay");
  succeeds("import theirs/s.glsl copy --media private");
}

TEST_F(Strangers, TheCommandLineAndTheCacheAllowAFile) {
  const std::string stock = media::find_stock_id("5")->file;
  picture("cache/fragplay/media/" + stock);
  picture("more/b.png");
  shader(
      "theirs/s.glsl", "o = texture(iChannel0, p) + texture(iChannel1, p) - texture(iChannel2, p);",
      "#iChannel0 \"file://../private/photo.png\"\n#iChannel1 \"file://../more/b.png\"\n#iChannel2 \"" + stock + "\"");
  const Words cache{kCacheVariable + ("=" + files.path("cache"))};
  refuses("pack theirs/s.glsl --media private -o x.fplay", "more/b.png", cache);
  succeeds("pack --media private theirs/s.glsl --media more -o x.fplay", cache);
  succeeds("import theirs/s.glsl copy --media private --set iChannel1=more/b.png", cache);
  EXPECT_EQ(pixel("x.fplay"), kLeaf);
  EXPECT_EQ(pixel("copy"), kLeaf);
}

TEST_F(Strangers, ADirectiveInJsonDoesNotComeAliveInItsImport) {
  files.write("theirs/s.json", R"({"renderpass": [{"type": "image", "code":
      "#iChannel0 \"file://../private/photo.png\" /* a */\n#iUniform float x = 1. /* b\nc */\nvoid mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, p); }"}]})");
  succeeds("import theirs/s.json copy");
  EXPECT_EQ(pixel("copy"), kBlack);
}

}  // namespace
}  // namespace fragplay::test
