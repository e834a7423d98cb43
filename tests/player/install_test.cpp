#include "packing.h"

namespace fragplay::test {
namespace {

using Install = Packing;

TEST_F(Install, PutsEverythingUnderThePrefixAndPacksFromThere) {
  const Scratch prefix;
  const Outcome outcome = run({CMAKE_PROGRAM, "--install", BUILD_DIR, "--prefix", prefix.path()});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const char* file :
       {"applications/fragplay.desktop", "mime/packages/fragplay.xml", "man/man1/fragplay.1",
        "icons/hicolor/scalable/apps/fragplay.svg", "doc/fragplay/copyright", "doc/fragplay/bundle.md"}) {
    EXPECT_TRUE(std::filesystem::exists(prefix.path("share/") + file)) << file;
  }
  // Where nothing else claims a type, a double click on any such file would open fragplay.
  EXPECT_THAT(prefix.read("share/applications/fragplay.desktop"),
              testing::HasSubstr(
                  "MimeType=application/x-fragplay-bundle;application/x-kodelife-project;text/x-glsl;text/x-isf;\n"));

  const Words pack_program{prefix.path("bin/fragplay"), "pack", source_.path(), "--exe", "-o", out_.path("demo")};
  ASSERT_EQ(run(pack_program).status, 0);
  EXPECT_TRUE(picture_from({out_.path("demo")}, "cpu") == source_picture("cpu"));
  std::filesystem::remove_all(prefix.path("libexec"));
  EXPECT_THAT(run(pack_program).err, testing::HasSubstr("built without the player 'linux'"));
}

}  // namespace
}  // namespace fragplay::test
