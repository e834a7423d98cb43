#include "backend/watchdog.h"

#include <gmock/gmock.h>

#include <semaphore>

#include "cpu/cpu_renderer.h"

namespace fragplay {
namespace {

// A watchdog that is held in each tick until the test asks for the next, so that nothing depends on timing.
class SteppedWatchdog : public ::testing::Test {
 protected:
  ~SteppedWatchdog() override {
    running_free_ = true;
    may_go_on_.release();
  }

  Stall next_tick() {
    if (std::exchange(held_, true)) may_go_on_.release();
    ticked_.acquire();
    return seen_;
  }

 private:
  std::counting_semaphore<> ticked_{0}, may_go_on_{0};
  std::atomic<bool> running_free_{false};
  bool held_ = false;
  Stall seen_;
  const std::unique_ptr<Renderer> renderer_ = cpu::create_renderer({.threads = 1});

 protected:
  Watchdog watchdog_{*renderer_, [this](const Stall& stall) {
                       if (running_free_) return;
                       seen_ = stall;
                       ticked_.release();
                       may_go_on_.acquire();
                     }};
};

constexpr double kTick = Watchdog::kTickSeconds;

TEST_F(SteppedWatchdog, CountsTheTicksSinceTheLastProgress) {
  watchdog_.note_pass("Image");
  EXPECT_EQ(next_tick().pass, "Image");
  EXPECT_EQ(next_tick().seconds, 2 * kTick);
  watchdog_.note_progress();
  EXPECT_EQ(next_tick().seconds, kTick);
  watchdog_.note_loading();
  const Stall loading = next_tick();
  EXPECT_EQ(loading.activity, Stall::Activity::loading);
  EXPECT_EQ(loading.seconds, kTick);
}

TEST_F(SteppedWatchdog, DoesNotCountWhileSuspendedOrIdle) {
  watchdog_.note_pass("Image");
  EXPECT_EQ(next_tick().seconds, kTick);
  {
    const Watchdog::Suspension suspension(watchdog_);
    EXPECT_EQ(next_tick().seconds, 0);
  }
  EXPECT_EQ(next_tick().seconds, kTick);
  watchdog_.note_idle();
  EXPECT_EQ(next_tick().seconds, 0);
  watchdog_.note_pass("Buffer A");
  EXPECT_EQ(next_tick().pass, "Buffer A");
}

}  // namespace
}  // namespace fragplay
