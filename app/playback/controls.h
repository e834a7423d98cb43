#pragma once

#include "playback/frame_input.h"

// The mouse and the keyboard as shaders see them. Events go in as they come, and next_frame() is called once for each
// frame that is drawn, so a click that is shorter than a frame is not lost. The caller does any locking.
namespace fragplay {

class Mouse {
 public:
  // Points are in the pixels of iResolution, from the bottom left. Any button counts.
  void press(Vec2 point);
  void move(Vec2 point);
  void release() { down_ = false; }

  [[nodiscard]] bool down() const { return down_; }
  [[nodiscard]] Vec2 hover() const { return hover_; }
  // iMouse.
  [[nodiscard]] Vec4 next_frame();

 private:
  Vec2 hover_{}, dragged_to_{}, pressed_at_{};
  bool down_ = false;
  bool press_unseen_ = false;
};

class Keyboard {
 public:
  // `code` is a JavaScript key code. Other numbers and auto-repeat are ignored.
  void press(int code);
  void release(int code);

  [[nodiscard]] KeyTexels next_frame();

 private:
  KeyTexels texels_{};
};

}  // namespace fragplay
