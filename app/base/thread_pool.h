#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace fragplay {

// Threads that share out numbered pieces of work. The calling thread is worker 0. Running allocates nothing.
class ThreadPool {
 public:
  explicit ThreadPool(int workers);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int workers() const { return static_cast<int>(threads_.size()) + 1; }

  // Calls work(index, worker) for every index below `count`, and returns when all are done. `work` must not throw.
  template <class Work>
  void for_each(int count, const Work& work) {
    run(count, &work,
        [](const void* erased, int index, int worker) { (*static_cast<const Work*>(erased))(index, worker); });
  }

 private:
  using Call = void (*)(const void* work, int index, int worker);

  void run(int count, const void* work, Call call);
  void serve(int worker);
  void await_change(const std::atomic<int>& value, int old);
  void announce_change();
  void take_pieces(int worker);

  const void* work_ = nullptr;
  Call call_ = nullptr;
  int count_ = 0;
  alignas(64) std::atomic<int> next_{0};
  alignas(64) std::atomic<int> round_{0};
  // Threads that are taking pieces, and kOpen while more may join them. One that is late is not waited for.
  static constexpr int kOpen = 1 << 30;
  std::atomic<int> busy_{0};
  std::atomic<bool> ending_{false};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::thread> threads_;
};

}  // namespace fragplay
