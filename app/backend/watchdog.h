#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "playback/renderer.h"

namespace fragplay {

// What a renderer is at, and for how long it has made no progress there.
struct Stall {
  enum class Activity : std::uint8_t { none, loading, drawing };

  Activity activity = Activity::none;
  std::string pass;  // while drawing
  double seconds = 0;
};

// Tells work that is stuck from work that is only slow, from a thread of its own. What to do about it is left to its
// owner. Any thread may make these calls.
class Watchdog {
 public:
  static constexpr double kTickSeconds = 0.05;

  // `on_tick` is called at each tick of an activity, and once after it.
  Watchdog(const Renderer& renderer, std::function<void(const Stall&)> on_tick);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // Each of these counts as progress.
  void note_loading() { note_activity(Stall::Activity::loading, {}); }
  void note_pass(std::string_view name) { note_activity(Stall::Activity::drawing, name); }
  void note_idle() { note_activity(Stall::Activity::none, {}); }
  void note_progress();

  [[nodiscard]] Stall stall();

  // While any of these lives, the time does not run: waiting for a slow reader or encoder is no fault.
  class Suspension {
   public:
    explicit Suspension(Watchdog& watchdog) : watchdog_(watchdog) { ++watchdog.suspensions_; }
    Suspension(const Suspension&) = delete;
    Suspension& operator=(const Suspension&) = delete;
    ~Suspension() { --watchdog_.suspensions_; }

   private:
    Watchdog& watchdog_;
  };

 private:
  void note_activity(Stall::Activity activity, std::string_view pass);
  void watch(const Renderer& renderer, const std::function<void(const Stall&)>& on_tick);

  std::atomic<int> suspensions_{0};
  std::mutex mutex_;
  std::condition_variable changed_;
  Stall stall_;
  bool asleep_ = false;
  bool ended_ = false;
  std::thread thread_;
};

}  // namespace fragplay
