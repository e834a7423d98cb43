#pragma once

#include <optional>

#include "playback/frame_input.h"

namespace fragplay {

// Counts frames, and works out their rate every half second.
class RateMeter {
 public:
  // `rate` stands until there is a measured one.
  explicit RateMeter(double rate = 0) : rate_(rate) {}

  void count(double now);
  // The time from here to the next frame says nothing about the rate.
  void interrupt() { since_.reset(); }
  [[nodiscard]] double rate() const { return rate_; }

 private:
  double rate_;
  std::optional<double> since_;
  int frames_ = 0;
};

// Time in a window: wall-clock seconds less pauses. Every `now` is steady_seconds(). The caller does any locking.
class Clock {
 public:
  // The time stands at `start` until the first frame, so loading does not eat into a demo.
  explicit Clock(double start = 0) : start_(start), base_(start) {}

  // Call once for each frame that is drawn. In a pause, the time stands and the frame number goes on.
  [[nodiscard]] FrameTime next_frame(double now);

  [[nodiscard]] double seconds(double now) const { return base_ + (running_since_ ? now - *running_since_ : 0); }
  [[nodiscard]] bool paused() const { return paused_; }
  void set_paused(bool paused, double now);
  // The next frame has this time. Its number goes on, so the buffers keep their state.
  void seek(double seconds);
  // A small correction, after which the time runs on.
  void nudge(double seconds) { base_ += running_since_ ? seconds : 0; }
  // The next frame is frame 0, at the start time.
  void restart();

 private:
  double start_;
  double base_;
  std::optional<double> running_since_;  // empty in a pause, and until the first frame after any jump
  bool paused_ = false;
  FrameTime last_{.frame = -1};
  RateMeter meter_{FrameTime{}.rate};
};

[[nodiscard]] double steady_seconds();

// iDate, now.
[[nodiscard]] Vec4 local_date();

}  // namespace fragplay
