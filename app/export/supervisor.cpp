#include "export/supervisor.h"

#include <chrono>
#include <cstdio>
#include "base/system/process.h"

namespace fragplay {
namespace {

std::string no_progress_for(double timeout) {
  std::array<char, 32> seconds{};
  std::snprintf(seconds.data(), seconds.size(), "%g", timeout);
  return std::string(" has made no progress for ") + seconds.data() + " s";
}

}  // namespace

Watchdog::Watchdog(Renderer& renderer, double timeout)
    : thread_([this, &renderer, timeout] { watch(renderer, timeout); }) {}

Watchdog::~Watchdog() {
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  ending_.notify_one();
  thread_.join();
}

void Watchdog::note_pass(const Pass& pass) {
  pass_ = &pass;
  note_progress();
}

void Watchdog::watch(Renderer& renderer, double timeout) {
  // Counting ticks rather than reading a clock, it does not take a suspended process for a stuck one.
  constexpr std::chrono::duration<double> kTick(0.05);
  unsigned seen = 0;
  double idle = 0;
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, kTick, [&] { return ended_; })) {
    const unsigned now = renderer.progress() + steps_;
    idle = now == std::exchange(seen, now) && excuses_ == 0 ? idle + kTick.count() : 0;
    if (idle >= timeout || system::interrupted()) renderer.cancel();
  }
}

void supervise(Backend& backend, double timeout, const std::function<void(Renderer&, Watchdog&)>& work) {
  const std::string remedy = "look for an endless loop, or allow more time with --timeout";
  for (bool done = false; !done;) {
    try {
      const std::unique_ptr<Renderer> renderer = backend.create_renderer();
      Watchdog watchdog(*renderer, timeout);
      try {
        work(*renderer, watchdog);
        done = true;
      } catch (const Cancelled&) {
        check_not_interrupted();
        // A GPU runs behind the calls, so which pass it is in cannot be told.
        const bool on_gpu = backend.device() != nullptr;
        const std::string stuck = on_gpu ? "the GPU" : watchdog.pass() ? watchdog.pass()->name : "loading";
        if (!backend.fall_back(stuck + no_progress_for(timeout), GpuFault::stuck)) {
          throw Error("", stuck + no_progress_for(timeout), remedy);
        }
      }
    } catch (const vulkan::GpuFailure& failure) {
      if (!backend.fall_back(failure.cause(), GpuFault::failed)) throw;
    }
  }
}

void check_not_interrupted() {
  if (system::interrupted()) throw Error("", "interrupted", "no unfinished file was kept");
}

}  // namespace fragplay
