#pragma once

#include <utility>

#include "base/system/child.h"

namespace fragplay {

using system::is_installed;
using system::MemoryFile;

// Another program, started without a shell and killed with this object.
//
// Its standard output is a pipe that read() drains, and its standard error is kept for wait(). A pipe holds little, so
// do not write() much to a child that prints much.
class ChildProcess {
 public:
  using Arguments = std::vector<std::string>;
  using WhileWaiting = system::Child::WhileWaiting;

  struct Outcome {
    int status = 0;        // the exit status, or 128 plus the signal
    std::string messages;  // the end of its standard error, without the last newline
  };

  // Its standard input is a pipe that write() fills. Throws Error if it cannot be started.
  explicit ChildProcess(const Arguments& command, WhileWaiting while_waiting = {})
      : child_(command, nullptr, std::move(while_waiting)) {}
  // It reads `input` as MemoryFile::kPath, and has a position in it of its own.
  ChildProcess(const Arguments& command, const MemoryFile& input, WhileWaiting while_waiting = {})
      : child_(command, &input, std::move(while_waiting)) {}

  // False if the child has stopped reading; wait() then says why. Raises no SIGPIPE.
  [[nodiscard]] bool write(ByteView bytes);
  // Fills `bytes` unless the output ends first, and returns how many came.
  [[nodiscard]] std::size_t read(std::span<std::uint8_t> bytes);
  // Appends the rest of the output. False if it has stopped because `bytes` is longer than `most`.
  [[nodiscard]] bool read_rest(Bytes& bytes, std::size_t most);
  // Ends its input, drops what is left of its output, and waits for it to finish.
  Outcome wait();
  // How long it has computed so far, on all its threads.
  [[nodiscard]] double cpu_seconds() const { return child_.cpu_seconds(); }

 private:
  system::Child child_;
};

}  // namespace fragplay
