#include "base/child_process.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "support/system.h"

namespace fragplay {
namespace {

TEST(ChildProcess, PassesArgumentsAsTheyAre) {
  ChildProcess child({CHILD, "print", "$(id) *; `x` %PATH%", "", R"(a\"b\\ "\)", "é世"});
  Bytes output;
  ASSERT_TRUE(child.read_rest(output, 100));
  EXPECT_EQ(text_of(output), R"([$(id) *; `x` %PATH%][][a\"b\\ "\][é世])");
  EXPECT_EQ(child.wait().status, 0);
}

TEST(ChildProcess, ReportsStatusAndMessages) {
  ChildProcess child({CHILD, "complain"});
  ASSERT_TRUE(child.write(bytes_of(std::string("it failed\n"))));
  const ChildProcess::Outcome outcome = child.wait();
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.messages, "it failed");
}

TEST(ChildProcess, WritingToAChildThatHasEndedFailsQuietly) {
  EXPECT_FALSE(ChildProcess({CHILD, "print"}).write(Bytes(4 << 20)));
}

TEST(ChildProcess, EndlessOutputIsCutOff) {
  Bytes output;
  EXPECT_FALSE(ChildProcess({CHILD, "flood"}).read_rest(output, 1000));
}

TEST(ChildProcess, EachChildReadsAMemoryFileFromItsStart) {
  const MemoryFile file(bytes_of(std::string("text")));
  for (int round = 0; round < 2; ++round) {
    Bytes output;
    ASSERT_TRUE(ChildProcess({CHILD, "copy", MemoryFile::kPath}, file).read_rest(output, 100));
    EXPECT_EQ(text_of(output), "text");
  }
}

TEST(ChildProcess, EveryWaitForAStalledChildCanBeGivenUp) {
  const auto give_up = [](double seconds) {
    if (seconds > 0.15) throw Error("", "stalled", "");
  };
  ChildProcess child({CHILD, "sleep"}, give_up);
  Bytes bytes(4 << 20);
  EXPECT_THROW((void)child.read(bytes), Error);
  EXPECT_THROW((void)child.write(bytes), Error);
  EXPECT_THROW(child.wait(), Error);
  EXPECT_THROW(ChildProcess({CHILD, "close"}, give_up).wait(), Error);
}

TEST(ChildProcess, AMissingProgramIsAnError) {
  const std::string path = std::getenv("PATH");
  test::set_variable("PATH", CHILD_FOLDER);
  EXPECT_TRUE(is_installed("child"));
  test::set_variable("PATH", path);
  EXPECT_FALSE(is_installed("fragplay-no-such-program"));
  EXPECT_THROW(ChildProcess({"fragplay-no-such-program"}), Error);
}

}  // namespace
}  // namespace fragplay
