#pragma once

#include <mutex>

#include "playback/clock.h"
#include "playback/controls.h"

namespace fragplay {

// The clock, the mouse and the keys, shared by the threads that handle events, draw frames and play sound.
class Transport {
 public:
  struct Options {
    bool paused = false;
    double time = 0;
    std::optional<double> fps;  // time goes in fixed steps instead of following the wall clock
    std::optional<Vec4> mouse;  // these two stand still
    std::optional<Vec4> date;
  };

  struct Passage {
    double start = 0, end = 0;
  };

  explicit Transport(const Options& options);

  // Whether a frame should be drawn: always while time runs, and once after each thing that a paused picture must show.
  [[nodiscard]] bool wants_frame();
  // Whether one of those things has happened since the last frame, in a pause or not.
  [[nodiscard]] bool owes_frame();
  // `pixel_scale` is the size of the canvas relative to the window's.
  [[nodiscard]] FrameInput next_frame(double pixel_scale);
  // That one again, for a canvas of another size.
  [[nodiscard]] FrameInput last_frame(double pixel_scale);
  void force_frame();

  [[nodiscard]] double seconds();
  [[nodiscard]] Vec4 date() const { return options_.date ? *options_.date : local_date(); }
  // False in a pause, while suspended, and from a restart until its first frame.
  [[nodiscard]] bool running();
  [[nodiscard]] bool paused();
  void set_paused(bool paused);
  // Stops time without the user's asking, as for a minimised window.
  void set_suspended(bool suspended);
  // No frames are wanted, but time and sound go on.
  void set_hidden(bool hidden);
  void seek(double seconds);
  // Moves the time a little, towards that of the sound.
  void nudge(double seconds);
  // While there is one, time that reaches its end goes back to its start.
  void set_loop(std::optional<Passage> passage);
  [[nodiscard]] std::optional<Passage> loop();
  // Pauses, and goes one frame on.
  void step();
  void restart();
  // The next frame is frame 0, while time goes on: for buffers that have lost their state.
  void rewind_frames();
  // For another demo: a restart that forgets the mouse, the keys and the loop too.
  void reset();

  // In the window's pixels, from the bottom left.
  void move_pointer(Vec2 point);
  // Whether the shader sees the pointer while no button is down.
  void set_hover_matters(bool matters);
  void set_button(bool down);
  void set_key(int code, bool down);
  void toggle_debug_draw();

 private:
  // Takes the lock for a change that a paused picture must show.
  [[nodiscard]] std::unique_lock<std::mutex> change();

  Options options_;
  std::mutex mutex_;
  Clock clock_;
  Mouse mouse_;
  Keyboard keyboard_;
  bool paused_;
  bool suspended_ = false;
  bool hidden_ = false;
  bool started_ = false;
  bool debug_draw_ = false;
  bool hover_matters_ = false;
  bool frame_owed_ = true;
  std::optional<Passage> loop_;
  FrameInput last_frame_;            // in the window's pixels
  std::optional<double> next_step_;  // with Options::fps, the time of the next frame
};

}  // namespace fragplay
