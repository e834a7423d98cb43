#pragma once

#include <string>

namespace fragplay::window {

// Tells a pass that is stuck from one that is only slow. The caller does any locking.
class ProgressWatch {
 public:
  // An empty name says that no pass is running.
  void note_pass(std::string name);
  [[nodiscard]] const std::string& pass() const { return pass_; }

  // Call often, with steady_seconds() and Renderer::progress(). Returns for how long the pass has made no progress.
  [[nodiscard]] double look(double now, unsigned progress);

 private:
  std::string pass_;
  unsigned progress_ = 0;
  double looked_at_ = 0;
  double still_seconds_ = 0;
};

}  // namespace fragplay::window
