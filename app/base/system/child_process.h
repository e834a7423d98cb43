#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace fragplay {

// Whether a program of this name is on the PATH.
[[nodiscard]] bool is_installed(const std::string& program);

// An open file or pipe.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  void reset(int number = -1);
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_ = -1;
};

// A copy of some bytes as a file without a name, for children to read.
class MemoryFile : public Descriptor {
 public:
  static const char* const kPath;  // as a child names it

  explicit MemoryFile(ByteView content);
};

// Another program, started without a shell and killed with this object.
//
// Its standard output is a pipe that read() drains, and its standard error is kept for wait(). A pipe holds little, so
// do not write() much to a child that prints much.
class ChildProcess {
 public:
  using Arguments = std::vector<std::string>;
  // Told, ten times a second, for how many seconds the child has neither taken nor given a byte. It may throw.
  using WhileWaiting = std::function<void(double)>;

  struct Outcome {
    int status = 0;        // the exit status, or 128 plus the signal
    std::string messages;  // the end of its standard error, without the last newline
  };

  // Its standard input is a pipe that write() fills. Throws Error if it cannot be started.
  explicit ChildProcess(const Arguments& command, WhileWaiting while_waiting = {});
  // It reads `input` by opening MemoryFile::kPath, and so has a position in it of its own.
  ChildProcess(const Arguments& command, const MemoryFile& input, WhileWaiting while_waiting = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // False if the child has stopped reading; wait() then says why. Raises no SIGPIPE.
  [[nodiscard]] bool write(ByteView bytes);
  // Fills `bytes` unless the output ends first, and returns how many came.
  [[nodiscard]] std::size_t read(std::span<std::uint8_t> bytes);
  // Appends the rest of the output. False if it has stopped because `bytes` is longer than `most`.
  [[nodiscard]] bool read_rest(Bytes& bytes, std::size_t most);
  // Ends its input, drops what is left of its output, and waits for it to finish.
  Outcome wait();
  // How long it has computed so far, on all its threads.
  [[nodiscard]] double cpu_seconds() const;

 private:
  void start(const Arguments& command, const Descriptor& input);
  void await_ready(const Descriptor& pipe, short event) const;
  void await_exit();

  WhileWaiting while_waiting_;
  Descriptor input_, output_, messages_;
  int pid_ = 0;
  std::optional<int> status_;
};

}  // namespace fragplay
