#pragma once

#include <string>

namespace fragplay::cli {

// One line on standard error, if that is a terminal. It shows only once the work has taken a moment, and goes with it.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  // From 0 to 1.
  void show(double done);
  // Makes room for a message.
  void erase();

 private:
  std::string label_;
  bool on_terminal_;
  bool visible_ = false;
  double began_, last_shown_;
};

}  // namespace fragplay::cli
