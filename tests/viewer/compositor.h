#pragma once

#include "desktop.h"

namespace fragplay::test {

// Weston, filling the screen of a desktop, through which its clients are seen and used.
class Compositor {
 public:
  explicit Compositor(Desktop& desktop, int scale = 1);

  // For a client that cannot reach X11.
  [[nodiscard]] Words environment() const;
  // While it sleeps it wants no frames, as for a window that is out of sight.
  void set_asleep(bool asleep) const;

 private:
  Scratch runtime_;
  Process weston_;
};

}  // namespace fragplay::test
