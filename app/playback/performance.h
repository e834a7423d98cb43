#pragma once

#include <span>

#include "demo/take.h"
#include "playback/controls.h"
#include "playback/show_playback.h"

namespace fragplay {

// Plays a take's actions again, as if the user were there. `take` must outlive it.
class Performance {
 public:
  Performance(const Take& take, Size size) : rest_(take.actions), size_(size) {}

  // Call for each frame in turn, before it is drawn: does all that is due, and puts the mouse and keys into `input`.
  // `playback` is null for a frame that is left out because it belongs to an earlier scene.
  void play(FrameInput& input, ShowPlayback* playback);

 private:
  std::span<const Action> rest_;
  Size size_;
  Mouse mouse_;
  Keyboard keyboard_;
};

}  // namespace fragplay
