#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace fragplay {

// Whether a program of this name is on the PATH.
[[nodiscard]] bool is_installed(const std::string& program);

// Another program, started without a shell and killed with this object. POSIX only.
//
// Its standard output is a pipe that read() drains, and its standard error is kept for wait(). A pipe holds little, so
// do not write() much to a child that prints much.
class ChildProcess {
 public:
  struct Outcome {
    int status = 0;        // the exit status, or 128 plus the signal
    std::string messages;  // the end of its standard error, without the last newline
  };

  // Its standard input is a pipe that write() fills. Throws Error if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command);
  // Its standard input is a file with this content, in which it can seek by opening /dev/stdin.
  ChildProcess(const std::vector<std::string>& command, ByteView input);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // False if the child has stopped reading; wait() then says why. Raises no SIGPIPE.
  [[nodiscard]] bool write(ByteView bytes);
  // Fills `bytes` unless the output ends first, and returns how many came.
  [[nodiscard]] std::size_t read(std::span<std::uint8_t> bytes);
  // The rest of the output, or nothing if that is longer than `most`.
  [[nodiscard]] std::optional<Bytes> read_all(std::size_t most);
  // Ends its input, drops what is left of its output, and waits for it to finish.
  Outcome wait();

 private:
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

  static void open_pipe(Descriptor& reader, Descriptor& writer);
  void start(const std::vector<std::string>& command, const Descriptor& input);
  void reap();

  Descriptor input_, output_, messages_;
  int pid_ = 0;
  std::optional<int> status_;
};

}  // namespace fragplay
