#include "backend/watchdog.h"

#include <chrono>
#include <utility>

namespace fragplay {

Watchdog::Watchdog(const Renderer& renderer, std::function<void(const Stall&)> on_tick)
    : thread_([this, &renderer, on_tick = std::move(on_tick)] { watch(renderer, on_tick); }) {}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Watchdog::note_activity(Stall::Activity activity, std::string_view pass) {
  const std::lock_guard lock(mutex_);
  stall_.activity = activity;
  stall_.pass = pass;
  stall_.seconds = 0;
  if (asleep_) changed_.notify_one();
}

void Watchdog::note_progress() {
  const std::lock_guard lock(mutex_);
  stall_.seconds = 0;
}

Stall Watchdog::stall() {
  const std::lock_guard lock(mutex_);
  return stall_;
}

// Counting ticks rather than reading a clock, it does not take a suspended process for a stuck one.
void Watchdog::watch(const Renderer& renderer, const std::function<void(const Stall&)>& on_tick) {
  Stall seen;
  unsigned progress = renderer.progress();
  std::unique_lock lock(mutex_);
  while (true) {
    asleep_ = seen.activity == Stall::Activity::none;
    changed_.wait(lock, [this] { return ended_ || !asleep_ || stall_.activity != Stall::Activity::none; });
    asleep_ = false;
    if (changed_.wait_for(lock, std::chrono::duration<double>(kTickSeconds), [this] { return ended_; })) return;

    const unsigned progress_before = std::exchange(progress, renderer.progress());
    const bool stands_still = stall_.activity != Stall::Activity::none && progress == progress_before;
    stall_.seconds = stands_still && suspensions_ == 0 ? stall_.seconds + kTickSeconds : 0;
    seen = stall_;
    lock.unlock();
    on_tick(seen);
    lock.lock();
  }
}

}  // namespace fragplay
