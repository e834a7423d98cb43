#include "backend/watchdog.h"

#include <gmock/gmock.h>

#include <condition_variable>
#include <mutex>

#include "cpu/cpu_renderer.h"

namespace fragplay {
namespace {

// GCC 12's own can miss a release.
class Semaphore {
 public:
  void release() {
    const std::lock_guard lock(mutex_);
    ++count_;
    released_.notify_one();
  }

  void acquire() {
    std::unique_lock lock(mutex_);
    released_.wait(lock, [this] { return count_ > 0; });
    --count_;
  }

 private:
  std::mutex mutex_;
  std::condition_variable released_;
  int count_ = 0;
};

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
  Semaphore ticked_, may_go_on_;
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
