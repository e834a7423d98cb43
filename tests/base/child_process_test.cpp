#include "base/system/child_process.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace fragplay {
namespace {

TEST(ChildProcess, PassesArgumentsAsTheyAre) {
  ChildProcess child({"printf", "%s", "$(id) *; `x`"});
  Bytes output;
  ASSERT_TRUE(child.read_rest(output, 12));
  EXPECT_EQ(text_of(output), "$(id) *; `x`");
  EXPECT_EQ(child.wait().status, 0);
}

TEST(ChildProcess, ReportsStatusAndMessages) {
  ChildProcess child({"sh", "-c", "cat >&2; exit 3"});
  ASSERT_TRUE(child.write(bytes_of(std::string("it failed\n"))));
  const ChildProcess::Outcome outcome = child.wait();
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.messages, "it failed");
}

TEST(ChildProcess, WritingToAChildThatHasEndedFailsQuietly) {
  EXPECT_FALSE(ChildProcess({"true"}).write(Bytes(4 << 20)));
}

TEST(ChildProcess, EndlessOutputIsCutOff) {
  Bytes output;
  EXPECT_FALSE(ChildProcess({"yes"}).read_rest(output, 1000));
}

TEST(ChildProcess, EachChildReadsAMemoryFileFromItsStart) {
  const MemoryFile file(bytes_of(std::string("text")));
  for (int round = 0; round < 2; ++round) {
    Bytes output;
    ASSERT_TRUE(ChildProcess({"cat", "/dev/stdin"}, file).read_rest(output, 100));
    EXPECT_EQ(text_of(output), "text");
  }
}

TEST(ChildProcess, EveryWaitForAStalledChildCanBeGivenUp) {
  const auto give_up = [](double seconds) {
    if (seconds > 0.15) throw Error("", "stalled", "");
  };
  ChildProcess child({"sleep", "1000"}, give_up);
  Bytes bytes(4 << 20);
  EXPECT_THROW((void)child.read(bytes), Error);
  EXPECT_THROW((void)child.write(bytes), Error);
  EXPECT_THROW(child.wait(), Error);
  EXPECT_THROW(ChildProcess({"sh", "-c", "exec sleep 1000 >&-"}, give_up).wait(), Error);
}

TEST(ChildProcess, AMissingProgramIsAnError) {
  EXPECT_TRUE(is_installed("sh"));
  EXPECT_FALSE(is_installed("fragplay-no-such-program"));
  EXPECT_THROW(ChildProcess({"fragplay-no-such-program"}), Error);
}

}  // namespace
}  // namespace fragplay
