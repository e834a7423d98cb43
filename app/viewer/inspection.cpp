#include "viewer/inspection.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "playback/clock.h"

namespace fragplay::viewer {

bool Inspection::ask(const Question& question) {
  constexpr double kSecondsBetweenReminders = 0.05;
  const std::lock_guard lock(mutex_);
  const bool is_new = std::exchange(question_, question) != question;
  const bool is_reminder_due = !answer_.is_complete && steady_seconds() >= asked_at_ + kSecondsBetweenReminders;
  if (!is_new && !is_reminder_due) return false;
  asked_at_ = steady_seconds();
  return true;
}

Inspection::Question Inspection::question() {
  const std::lock_guard lock(mutex_);
  return question_;
}

void Inspection::give(const Answer& answer) {
  const std::lock_guard lock(mutex_);
  answer_ = answer;
}

Inspection::Answer Inspection::answer() {
  const std::lock_guard lock(mutex_);
  return answer_;
}

// It grows lighter all the way, so that it can be read without telling hues apart.
std::array<std::uint8_t, 4> heat_colour(float level) {
  constexpr std::array<Vec3, 4> kStops{{{10, 14, 60}, {150, 30, 60}, {245, 130, 20}, {255, 250, 170}}};
  const float place = std::clamp(level, 0.0F, 1.0F) * (kStops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  const auto mixed = [&](int part) {
    return static_cast<std::uint8_t>(
        std::lerp(kStops[stop][part], kStops[stop + 1][part], place - static_cast<float>(stop)));
  };
  return {mixed(0), mixed(1), mixed(2), 255};
}

}  // namespace fragplay::viewer
