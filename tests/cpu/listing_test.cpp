// After a change to the interpreter's compiler: for f in tests/cpu/golden/*.glsl; do build/fragplay dump $f >
// ${f%.glsl}.txt; done
#include <gmock/gmock.h>

#include "base/files.h"
#include "support/process.h"
#include "support/regex.h"

namespace fragplay::test {
namespace {

std::string golden(const std::string& name) { return TEST_DATA_DIR "/golden/" + name; }

TEST(Listings, MatchTheGoldenOnes) {
  int compared = 0;
  for (const auto& entry : std::filesystem::directory_iterator(golden(""))) {
    if (entry.path().extension() != ".glsl") continue;
    const Bytes expected = read_file(std::filesystem::path(entry).replace_extension(".txt").string());
    EXPECT_EQ(run_fragplay({"dump", entry.path().string()}).out, text_of(expected)) << entry;
    ++compared;
  }
  EXPECT_GE(compared, 4);
}

TEST(Listings, WithoutSourceATraceShowsTheStepsOfOnePixel) {
  const Scratch files;
  ASSERT_EQ(run_fragplay({"pack", golden("branches.glsl"), "-o", files.path("a.fplay")}).status, 0);
  const Outcome traced =
      run_fragplay({"dump", files.path("a.fplay"), "--size", "64x32", "--time", "3", "--trace", "41,13"});
  EXPECT_THAT(traced.out, test::has_match("pixel_x +-> 41.5\n"));
  EXPECT_THAT(traced.out, test::has_match("pixel_y +-> 13.5\n"));
  // Other pixels of its tile take the first branch.
  EXPECT_THAT(traced.out, test::has_match("log2"));
  EXPECT_THAT(traced.out, testing::Not(test::has_match("atan2")));
}

TEST(Listings, ATraceOutsideThePictureIsBadUsage) {
  for (const char* pixel : {"64,0", "3", "-1,2", "a,b"}) {
    EXPECT_EQ(run_fragplay({"dump", golden("branches.glsl"), "--size", "64x32", "--trace", pixel}).status, 2) << pixel;
  }
}

}  // namespace
}  // namespace fragplay::test
