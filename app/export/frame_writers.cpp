#include "export/frame_writers.h"

#include <chrono>

namespace fragplay {

FrameWriters::FrameWriters(int threads, int& next_unwritten, Write write)
    : write_(std::move(write)),
      next_unwritten_(next_unwritten),
      next_untaken_(next_unwritten),
      next_undrawn_(next_unwritten),
      written_(slot_count(threads)) {
  for (int thread = 0; thread < threads; ++thread) threads_.emplace_back([this] { serve(); });
}

FrameWriters::~FrameWriters() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  handed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void FrameWriters::await_written(int frames_left) {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [&] { return failure_ || next_undrawn_ - next_unwritten_ <= frames_left; });
  if (failure_) std::rethrow_exception(failure_);
}

int FrameWriters::free_slot() {
  await_written(static_cast<int>(threads_.size()));
  return slot_of(next_undrawn_);
}

void FrameWriters::hand_over() {
  if (threads_.empty()) {
    write_(0, next_undrawn_);
    next_unwritten_ = ++next_undrawn_;
    return;
  }
  {
    const std::lock_guard lock(mutex_);
    ++next_undrawn_;
  }
  handed_.notify_one();
}

void FrameWriters::finish() { await_written(0); }

void FrameWriters::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    const bool is_woken = next_untaken_ == next_undrawn_;
    handed_.wait(lock, [&] { return ending_ || next_untaken_ < next_undrawn_; });
    if (ending_) return;
    const int frame = next_untaken_++;
    lock.unlock();
    // A thread that is woken tends to take its waker's core. The waker needs a moment to share out the next frame,
    // or every other core would be idle for as long as this write takes.
    if (is_woken) std::this_thread::sleep_for(std::chrono::microseconds(20));
    try {
      write_(slot_of(frame), frame);
      lock.lock();
      written_[slot_of(frame)] = true;
    } catch (...) {
      lock.lock();
      if (!failure_) failure_ = std::current_exception();
      ending_ = true;
    }
    while (written_[slot_of(next_unwritten_)]) written_[slot_of(next_unwritten_++)] = false;
    finished_.notify_one();
  }
}

}  // namespace fragplay
