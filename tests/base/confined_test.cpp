#include "base/system/confined.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <vector>

namespace fragplay {
namespace {

using End = ConfinedOutcome::End;

TEST(Confined, WorkGivesItsTextAndChangesNothingElse) {
  int calls = 0;
  const auto [end, text] = run_confined([&] { return std::to_string(++calls); }, {10});
  EXPECT_EQ(end, End::finished);
  EXPECT_EQ(text, "1");
  EXPECT_EQ(calls, 0);
}

TEST(Confined, WorkThatGrowsIsStopped) {
  const auto grow = []() -> std::string {
    for (std::vector<std::string> blocks;;) blocks.emplace_back(1 << 20, 'x');
  };
  EXPECT_EQ(run_confined(grow, {.cpu_seconds = 10, .bytes = 50 << 20}).end, End::out_of_memory);
}

TEST(Confined, ACrashOrAnEndlessLoopIsOnlyReported) {
  EXPECT_EQ(run_confined([]() -> std::string { std::abort(); }, {10}).end, End::crashed);
  const auto spin = []() -> std::string {
    for (std::atomic<unsigned> turns;;) ++turns;
  };
  EXPECT_EQ(run_confined(spin, {1}).end, End::out_of_time);
}

}  // namespace
}  // namespace fragplay
