#include "base/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <system_error>

namespace fragplay {

ThreadPool::ThreadPool(int workers) {
  try {
    for (int worker = 1; worker < workers; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
  } catch (const std::system_error&) {
    return;  // the system allows no more, and those that have started can do the work
  }
}

ThreadPool::~ThreadPool() {
  ending_ = true;
  ++round_;
  announce_change();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(int count, const void* work, Call call) {
  work_ = work;
  call_ = call;
  count_ = count;
  next_ = 0;
  if (count > 1) {
    busy_ = kOpen;
    ++round_;
    announce_change();
  }
  take_pieces(0);
  busy_ &= ~kOpen;
  while (const int busy = busy_.load()) await_change(busy_, busy);
}

void ThreadPool::serve(int worker) {
  for (int served = 0;;) {
    await_change(round_, served);
    served = round_;
    if (ending_) return;
    int busy = busy_;
    while ((busy & kOpen) != 0 && !busy_.compare_exchange_weak(busy, busy + 1)) {
    }
    if ((busy & kOpen) == 0) continue;
    take_pieces(worker);
    if (--busy_ == 0) announce_change();
  }
}

// The passes of a frame follow each other closely, and waking a sleeping thread can cost more than a cheap pass.
void ThreadPool::await_change(const std::atomic<int>& value, int old) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (std::chrono::steady_clock::now() < give_up) {
    if (value != old) return;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return value != old; });
}

void ThreadPool::announce_change() {
  const std::lock_guard lock(mutex_);
  changed_.notify_all();
}

void ThreadPool::take_pieces(int worker) {
  for (int index = next_++; index < count_; index = next_++) call_(work_, index, worker);
}

}  // namespace fragplay
