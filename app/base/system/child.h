#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

// The calls on other programs that differ between systems. Use them through base/child_process.h.
namespace fragplay::system {

// Whether there is a program of this name on the PATH, or on Windows beside this one.
[[nodiscard]] bool is_installed(const std::string& program);

// A copy of some bytes as a file without a name, for children to read.
class MemoryFile {
 public:
  static const char* const kPath;  // as ffmpeg names it

  explicit MemoryFile(ByteView content);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

 private:
  friend class Child;
  struct State;
  std::unique_ptr<State> state_;
};

// A running program, killed with this object.
class Child {
 public:
  // Counting ticks rather than reading a clock, a wait does not take a suspended process for a stalled one.
  static constexpr int kTickMilliseconds = 100;
  // Told, at each tick, for how many seconds the child has neither taken nor given a byte. It may throw.
  using WhileWaiting = std::function<void(double)>;

  // Without `input`, its standard input is a pipe. Throws Error.
  Child(const std::vector<std::string>& command, const MemoryFile* input, WhileWaiting while_waiting);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // These two wait until some bytes have passed, and return 0 only if none ever will.
  [[nodiscard]] std::size_t write_some(ByteView bytes);
  [[nodiscard]] std::size_t read_some(std::span<std::uint8_t> bytes);
  void close_input();
  // Returns the exit status, or 128 plus the signal.
  int await_exit();
  // The end of its standard error.
  [[nodiscard]] std::string messages(std::size_t most_bytes) const;
  [[nodiscard]] double cpu_seconds() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fragplay::system
