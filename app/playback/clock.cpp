#include "playback/clock.h"

#include <chrono>
#include <ctime>
#include "base/system/process.h"

namespace fragplay {

void RateMeter::count(double now) {
  constexpr double kPeriod = 0.5;
  ++frames_;
  if (since_ && now - *since_ < kPeriod) return;
  if (since_) rate_ = frames_ / (now - *since_);
  since_ = now;
  frames_ = 0;
}

FrameTime Clock::next_frame(double now) {
  const double time = seconds(now);
  if (running_since_) {
    last_.delta = time - last_.seconds;
  } else {
    last_.delta = FrameTime{}.delta;
    meter_.interrupt();
    if (!paused_) running_since_ = now;
  }
  meter_.count(now);
  ++last_.frame;
  last_.rate = meter_.rate();
  last_.seconds = time;
  last_.paused = paused_;
  return last_;
}

void Clock::set_paused(bool paused, double now) {
  if (paused == paused_) return;
  seek(seconds(now));
  paused_ = paused;
}

void Clock::seek(double seconds) {
  base_ = seconds;
  running_since_.reset();
}

void Clock::restart() {
  seek(start_);
  last_.frame = -1;
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Vec4 local_date() {
  using namespace std::chrono;
  const auto now = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
  const std::tm local = system::local_time(now / 1000);
  const int since_midnight = (local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec;
  return {static_cast<float>(local.tm_year + 1900), static_cast<float>(local.tm_mon), static_cast<float>(local.tm_mday),
          static_cast<float>(since_midnight) + static_cast<float>(now % 1000) / 1000};
}

}  // namespace fragplay
