#include <gmock/gmock.h>

#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/size.h"
#include "base/thread_pool.h"
#include "support/scratch.h"
#include "support/system.h"

namespace fragplay {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Files, AnUncommittedFileLeavesTheOldOneAndNothingElse) {
  const test::Scratch scratch;
  const std::string path = scratch.write("a.png", "old");
  AtomicFile(path).write(bytes_of(std::string("new")));
  EXPECT_EQ(scratch.read("a.png"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.entry()), {}), 1);
}

TEST(Files, ReplacingKeepsALinkAndThePermissions) {
  const test::Scratch scratch;
  const std::string real = scratch.write("real", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, scratch.path("link"));
  write_file(scratch.path("link"), bytes_of(std::string("new")));
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, FailuresNameTheFileAndTheCause) {
  const test::Scratch scratch;
  EXPECT_THAT([&] { return read_file(scratch.path("gone")); },
              ThrowsMessage<Error>(HasSubstr("gone: cannot be read: No such file")));
  EXPECT_THAT([&] { return read_file(scratch.path()); }, ThrowsMessage<Error>(HasSubstr("is a folder")));
  EXPECT_THAT([&] { write_file(scratch.path("no/folder"), {}); },
              ThrowsMessage<Error>(HasSubstr("no/folder: cannot be written")));
}

TEST(Files, NothingEndlessOrHugeIsRead) {
  const test::Scratch scratch;
  scratch.write("huge", "");
  fs::resize_file(scratch.entry("huge"), std::uintmax_t{3} << 30);
  EXPECT_THAT([&] { return read_file(scratch.path("huge")); }, ThrowsMessage<Error>(HasSubstr("limit of 2048 MiB")));
  EXPECT_THAT([] { return read_file(test::kDevice); }, ThrowsMessage<Error>(HasSubstr("is a device")));
}

TEST(Files, AnEndlessPipeIsCutOff) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> endless(popen("yes", "r"), pclose);
  EXPECT_THAT([&] { return read_file("/dev/fd/" + std::to_string(fileno(endless.get())), 1 << 20); },
              ThrowsMessage<Error>(HasSubstr("limit of 1 MiB")));
}

TEST(Files, AWorkingNameThatIsTakenIsLeftAlone) {
  const test::Scratch scratch;
  const std::string first = AtomicFile(scratch.path("a")).hand_over();
  const std::size_t number = first.rfind('-') + 1;
  const std::string next = first.substr(0, number) + std::to_string(std::stoi(first.substr(number)) + 1) + ".part";
  fs::create_symlink(scratch.path("victim"), next);
  write_file(scratch.path("a"), bytes_of(std::string("new")));
  EXPECT_EQ(scratch.read("a"), "new");
  EXPECT_TRUE(fs::is_symlink(next));
  EXPECT_FALSE(fs::exists(scratch.entry("victim")));
}

TEST(Messages, ControlCharactersCannotDriveATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\xc2\x9bz\n\xc3\xa9"), "a?[2Jb?z\n\xc3\xa9");
}

TEST(Size, Parses) {
  EXPECT_EQ(parse_size("640x360"), (Size{640, 360}));
  for (const char* bad : {"", "640", "640x", "x360", "0x1", "-1x5", "1x2x3", "99999999999x1"}) {
    EXPECT_FALSE(parse_size(bad)) << bad;
  }
}

TEST(ThreadPool, RunsEachPieceOnceInEveryRound) {
  ThreadPool pool(4);
  std::vector<int> runs(100);
  for (int count = 0; count <= 100; ++count) pool.for_each(count, [&](int index, int) { ++runs[index]; });
  for (int index = 0; index < 100; ++index) EXPECT_EQ(runs[index], 100 - index);
}

}  // namespace
}  // namespace fragplay
