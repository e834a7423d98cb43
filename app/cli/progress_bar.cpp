#include "progress_bar.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <utility>

#include "base/system/process.h"
#include "playback/clock.h"

namespace fragplay::cli {

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      on_terminal_(system::is_terminal(stderr)),
      began_(steady_seconds()),
      last_shown_(began_) {}

void ProgressBar::show(double done) {
  constexpr double kInterval = 0.1;
  constexpr int kWidth = 30;
  if (!on_terminal_ || done <= 0) return;
  const double now = steady_seconds();
  if (now - last_shown_ < kInterval) return;
  last_shown_ = now;
  visible_ = true;
  const long long left = std::llround((now - began_) * (1 - done) / done);
  const std::string filled(static_cast<std::size_t>(done * kWidth), '#');
  const std::string line = fmt::format("\r{} [{:<{}}] {:3}%  {}:{:02} left\x1b[K", label_, filled, kWidth,
                                       static_cast<int>(100 * done), left / 60, left % 60);
  std::fputs(line.c_str(), stderr);
}

void ProgressBar::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace fragplay::cli
