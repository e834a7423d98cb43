#include "base/system/confined.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <vector>

namespace fragplay {
namespace {

using End = ConfinedOutcome::End;

int calls = 0;
const ConfinedWork kCounting([](std::string_view input) { return std::string(input) + std::to_string(++calls); });
const ConfinedWork kGrowing([](std::string_view) -> std::string {
  for (std::vector<std::string> blocks;;) blocks.emplace_back(1 << 20, 'x');
});
const ConfinedWork kAborting([](std::string_view) -> std::string { std::abort(); });
const ConfinedWork kFaulting([](std::string_view input) {
  return std::string(1, *(input.data() + (std::size_t{1} << 62)));
});
const ConfinedWork kSpinning([](std::string_view) -> std::string {
  for (std::atomic<unsigned> turns;;) ++turns;
});

TEST(Confined, WorkGivesItsTextAndChangesNothingElse) {
  const auto [end, text] = kCounting.run("\r\n\x1a", {10});
  EXPECT_EQ(end, End::finished);
  EXPECT_EQ(text,
            "\r\n\x1a"
            "1");
  EXPECT_EQ(calls, 0);
}

TEST(Confined, WorkThatGrowsIsStopped) {
  EXPECT_EQ(kGrowing.run("", {.cpu_seconds = 10, .bytes = 50 << 20}).end, End::out_of_memory);
}

TEST(Confined, ACrashOrAnEndlessLoopIsOnlyReported) {
  EXPECT_EQ(kAborting.run("", {10}).end, End::crashed);
  EXPECT_EQ(kFaulting.run("", {10}).end, End::crashed);
  EXPECT_EQ(kSpinning.run("", {1}).end, End::out_of_time);
}

}  // namespace
}  // namespace fragplay
