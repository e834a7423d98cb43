#include "playback/transport.h"

#include <cmath>

#include "demo/demo.h"

namespace fragplay {

Transport::Transport(const Options& options) : options_(options), clock_(options.time), paused_(options.paused) {
  clock_.set_paused(paused_, steady_seconds());
}

std::unique_lock<std::mutex> Transport::change() {
  std::unique_lock lock(mutex_);
  frame_owed_ = true;
  return lock;
}

bool Transport::wants_frame() {
  const std::lock_guard lock(mutex_);
  return !suspended_ && !hidden_ && (!paused_ || frame_owed_);
}

bool Transport::owes_frame() {
  const std::lock_guard lock(mutex_);
  return !suspended_ && !hidden_ && frame_owed_;
}

FrameInput Transport::next_frame(double pixel_scale) {
  std::unique_lock lock(mutex_);
  if (next_step_ && !paused_) clock_.seek(*next_step_);
  const double now = steady_seconds();
  if (loop_ && !paused_ && clock_.seconds(now) + kTimeMargin >= loop_->end) clock_.seek(loop_->start);
  last_frame_ = {.time = clock_.next_frame(now),
                 .mouse = mouse_.next_frame(),
                 .hover = mouse_.hover(),
                 .date = date(),
                 .keys = keyboard_.next_frame(),
                 .debug_draw = debug_draw_};
  // A click that was shorter than this frame shows as a press now, so its release needs one more.
  frame_owed_ = last_frame_.mouse[2] > 0 && !mouse_.down();
  started_ = true;
  if (options_.fps) {
    FrameTime& time = last_frame_.time;
    time.rate = *options_.fps;
    time.delta = 1 / *options_.fps;
    next_step_ = time.seconds + time.delta;
  }
  lock.unlock();
  return last_frame(pixel_scale);
}

FrameInput Transport::last_frame(double pixel_scale) {
  const std::lock_guard lock(mutex_);
  FrameInput input = last_frame_;
  for (float& value : input.mouse) value = static_cast<float>(std::trunc(value * pixel_scale));
  for (float& value : input.hover) value = static_cast<float>(value * pixel_scale);
  if (options_.mouse) {
    input.mouse = *options_.mouse;
    input.hover = {input.mouse[0], input.mouse[1]};
  }
  return input;
}

void Transport::force_frame() { const auto lock = change(); }

double Transport::seconds() {
  const std::lock_guard lock(mutex_);
  return clock_.seconds(steady_seconds());
}

bool Transport::running() {
  const std::lock_guard lock(mutex_);
  return started_ && !clock_.paused();
}

bool Transport::paused() {
  const std::lock_guard lock(mutex_);
  return paused_;
}

void Transport::set_paused(bool paused) {
  const std::lock_guard lock(mutex_);
  frame_owed_ = frame_owed_ || (paused_ && !paused);
  paused_ = paused;
  clock_.set_paused(paused_ || suspended_, steady_seconds());
}

void Transport::set_suspended(bool suspended) {
  const std::lock_guard lock(mutex_);
  suspended_ = suspended;
  clock_.set_paused(paused_ || suspended_, steady_seconds());
}

void Transport::set_hidden(bool hidden) {
  const std::lock_guard lock(mutex_);
  hidden_ = hidden;
}

void Transport::seek(double seconds) {
  const auto lock = change();
  clock_.seek(seconds);
  next_step_.reset();
}

void Transport::nudge(double seconds) {
  const std::lock_guard lock(mutex_);
  clock_.nudge(seconds);
}

void Transport::set_loop(std::optional<Passage> passage) {
  const std::lock_guard lock(mutex_);
  loop_ = passage;
}

std::optional<Transport::Passage> Transport::loop() {
  const std::lock_guard lock(mutex_);
  return loop_;
}

void Transport::step() {
  set_paused(true);
  seek(seconds() + 1 / options_.fps.value_or(60));
}

void Transport::restart() {
  const auto lock = change();
  clock_.restart();
  next_step_.reset();
  started_ = false;
}

void Transport::rewind_frames() {
  const auto lock = change();
  const double now = clock_.seconds(steady_seconds());
  clock_.restart();
  clock_.seek(now);
}

void Transport::reset() {
  restart();
  const std::lock_guard lock(mutex_);
  const Vec2 pointer = mouse_.hover();
  mouse_ = {};
  mouse_.move(pointer);
  keyboard_ = {};
  loop_.reset();
}

void Transport::move_pointer(Vec2 point) {
  const std::lock_guard lock(mutex_);
  mouse_.move(point);
  if (mouse_.down() || (hover_matters_ && !paused_)) frame_owed_ = true;
}

void Transport::set_hover_matters(bool matters) {
  const std::lock_guard lock(mutex_);
  hover_matters_ = matters;
}

void Transport::set_button(bool down) {
  const std::lock_guard lock(mutex_);
  if (down || mouse_.down()) frame_owed_ = true;
  if (down) {
    mouse_.press(mouse_.hover());
  } else {
    mouse_.release();
  }
}

void Transport::set_key(int code, bool down) {
  const auto lock = change();
  if (down) {
    keyboard_.press(code);
  } else {
    keyboard_.release(code);
  }
}

void Transport::toggle_debug_draw() {
  const auto lock = change();
  debug_draw_ = !debug_draw_;
}

}  // namespace fragplay
