#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "support/scratch.h"

namespace fragplay::test {

using Words = std::vector<std::string>;

struct Outcome {
  int status = 0;  // the exit status, or 128 plus the signal
  std::string out, err;
};

// A running program, killed with this object. It gets empty cache, state and configuration folders, and no display.
class Process {
 public:
  // `environment` holds NAME=value settings, which win over those.
  explicit Process(const Words& command, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] bool running();
  // What it has printed so far.
  [[nodiscard]] std::string out() const { return home_.read("out"); }
  [[nodiscard]] std::string err() const { return home_.read("err"); }
  Outcome wait();

 private:
  void reap(int options);

  Scratch home_;
  pid_t pid_ = 0;
  std::optional<int> status_;
};

// The command line that runs the built program with these arguments.
[[nodiscard]] Words fragplay_command(Words arguments);

Outcome run(const Words& command, const Words& environment = {});
Outcome run_fragplay(const Words& arguments, const Words& environment = {});

}  // namespace fragplay::test
