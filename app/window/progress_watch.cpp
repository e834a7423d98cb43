#include "window/progress_watch.h"

#include <algorithm>
#include <utility>

namespace fragplay::window {

void ProgressWatch::note_pass(std::string name) {
  pass_ = std::move(name);
  still_seconds_ = 0;
}

double ProgressWatch::look(double now, unsigned progress) {
  // Time in which the whole program stood still, stopped or asleep, is not held against the pass.
  constexpr double kLongestGap = 0.3;
  still_seconds_ += std::min(now - std::exchange(looked_at_, now), kLongestGap);
  if (std::exchange(progress_, progress) != progress || pass_.empty()) still_seconds_ = 0;
  return still_seconds_;
}

}  // namespace fragplay::window
