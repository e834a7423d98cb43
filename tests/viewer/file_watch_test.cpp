#include "viewer/file_watch.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "support/scratch.h"

namespace fragplay::viewer {
namespace {

TEST(FileWatch, ReportsAChangeOnceItHasSettled) {
  const test::Scratch files;
  FileWatch watch;
  watch.add(files.write("a", "one"));
  watch.add(files.path());
  files.write("unrelated", "");
  EXPECT_FALSE(watch.settled_change(0));
  EXPECT_FALSE(watch.settled_change(0));
  std::filesystem::rename(files.write("b", "two"), files.path("a"));
  EXPECT_FALSE(watch.settled_change(0));
  EXPECT_TRUE(watch.settled_change(0));
}

TEST(FileWatch, AFileThatIsGoneCountsOnlyAfterTheGraceOrOnItsReturn) {
  const test::Scratch files;
  const std::string picture = files.write("a.png", "one");
  FileWatch watch;
  watch.add(picture);
  const auto has_changed_at = [&](double now) { return watch.settled_change(now) || watch.settled_change(now); };
  std::filesystem::remove(picture);
  EXPECT_FALSE(has_changed_at(10));
  EXPECT_FALSE(has_changed_at(11.9));
  EXPECT_TRUE(has_changed_at(12));
  watch.restart();
  EXPECT_FALSE(has_changed_at(20));
  files.write("a.png", "two");
  EXPECT_TRUE(has_changed_at(20));
}

}  // namespace
}  // namespace fragplay::viewer
