#include "backend/supervise.h"

#include <array>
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

void supervise(Backend& backend, double timeout, const std::function<void(Renderer&, Watchdog&)>& work) {
  const std::string remedy = "look for an endless loop, or allow more time with --timeout";
  for (bool done = false; !done;) {
    try {
      const std::unique_ptr<Renderer> renderer = backend.create_renderer();
      Watchdog watchdog(*renderer, [&](const Stall& stall) {
        if (stall.seconds >= timeout || system::interrupted()) renderer->cancel();
      });
      watchdog.note_loading();
      try {
        work(*renderer, watchdog);
        done = true;
      } catch (const Cancelled&) {
        check_not_interrupted();
        // A GPU runs behind the calls, so which pass it is in cannot be told.
        const Stall stall = watchdog.stall();
        const bool loading = stall.activity == Stall::Activity::loading;
        const std::string stuck = backend.device() ? "the GPU" : loading ? "loading" : stall.pass;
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
