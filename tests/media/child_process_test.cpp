#include "base/child_process.h"

#include <gtest/gtest.h>

#include "base/error.h"

namespace fragplay {
namespace {

TEST(ChildProcess, PassesArgumentsAsTheyAre) {
  ChildProcess child({"printf", "%s", "$(id) *; `x`"});
  EXPECT_EQ(text_of(child.read_all(100).value()), "$(id) *; `x`");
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

TEST(ChildProcess, EndlessOutputIsCutOff) { EXPECT_FALSE(ChildProcess({"yes"}).read_all(1000)); }

TEST(ChildProcess, AMissingProgramIsAnError) {
  EXPECT_TRUE(is_installed("sh"));
  EXPECT_FALSE(is_installed("fragplay-no-such-program"));
  EXPECT_THROW(ChildProcess({"fragplay-no-such-program"}), Error);
}

}  // namespace
}  // namespace fragplay
