#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "vulkan/backend.h"

// Keeps work that nobody watches from hanging: on an endless loop, on a failing GPU, or past an interrupt.
namespace fragplay {

inline constexpr double kUsualTimeout = 60;

// Cancels a renderer that has made no progress for `timeout` seconds, or when the process is interrupted.
class Watchdog {
 public:
  Watchdog(Renderer& renderer, double timeout);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // Progress that the renderer does not know of.
  void note_progress() { ++steps_; }
  // What to blame if the time runs out. The name must outlive this.
  void note_pass(const Pass& pass);
  [[nodiscard]] const Pass* pass() const { return pass_; }

  // While any of these lives, the time does not run: waiting for a slow reader or encoder is no fault.
  class Excuse {
   public:
    explicit Excuse(Watchdog& watchdog) : watchdog_(watchdog) { ++watchdog.excuses_; }
    Excuse(const Excuse&) = delete;
    Excuse& operator=(const Excuse&) = delete;
    ~Excuse() { --watchdog_.excuses_; }

   private:
    Watchdog& watchdog_;
  };

 private:
  void watch(Renderer& renderer, double timeout);

  std::atomic<unsigned> steps_{0};
  std::atomic<int> excuses_{0};
  const Pass* pass_ = nullptr;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool ended_ = false;
  std::thread thread_;
};

// Runs `work` on a new renderer. If a GPU fails or is stuck and the back end can fall back, runs it again
// there. Throws Error.
void supervise(Backend& backend, double timeout, const std::function<void(Renderer&, Watchdog&)>& work);

// Throws Error after an interrupt that system::catch_interrupts() has caught, so that unfinished files are removed.
void check_not_interrupted();

}  // namespace fragplay
