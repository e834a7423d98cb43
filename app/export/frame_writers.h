#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace fragplay {

// Threads that write frames while later ones are drawn. Frames pass through a ring of slots, in order.
class FrameWriters {
 public:
  using Write = std::function<void(int slot, int frame)>;

  // `next_unwritten` is the number of the first frame, and follows the frames as they are written. With no threads,
  // hand_over() writes.
  FrameWriters(int threads, int& next_unwritten, Write write);
  FrameWriters(const FrameWriters&) = delete;
  FrameWriters& operator=(const FrameWriters&) = delete;
  // Waits for the writes that have begun, and drops the rest.
  ~FrameWriters();

  [[nodiscard]] static int slot_count(int threads) { return threads + 1; }

  // Waits until the next frame's slot is free. This and the others throw what a write has thrown.
  [[nodiscard]] int free_slot();
  void hand_over();
  void finish();

 private:
  void serve();
  void await_written(int frames_left);
  [[nodiscard]] int slot_of(int frame) const { return frame % static_cast<int>(written_.size()); }

  Write write_;
  std::mutex mutex_;
  std::condition_variable handed_, finished_;
  int& next_unwritten_;
  int next_untaken_, next_undrawn_;
  std::vector<bool> written_;  // by slot: whether its frame is done, but waits for an earlier one
  std::exception_ptr failure_;
  bool ending_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace fragplay
