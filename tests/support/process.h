#pragma once

#include <functional>
#include <memory>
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

// A running program, killed with this object. It gets empty cache, state and configuration folders, and on Linux no
// display.
class Process {
 public:
  // `environment` holds NAME=value settings, which win over those.
  explicit Process(const Words& command, const Words& environment = {}, const std::string& folder = ".");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] int pid() const { return pid_; }
  [[nodiscard]] bool running();
  // What it has printed so far.
  [[nodiscard]] std::string out() const { return home_.read("out"); }
  [[nodiscard]] std::string err() const { return home_.read("err"); }
  Outcome wait();

 private:
  void reap(bool waiting);
  void end();

  Scratch home_;
  int pid_ = 0;
  std::shared_ptr<void> handle_;  // where the system has them
  std::optional<int> status_;
};

// Tries until it holds. The deadline is long, and matters only to a test that is failing.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

// The command line that runs the built program with these arguments, or else the one that TESTED_FRAGPLAY names.
[[nodiscard]] Words fragplay_command(Words arguments);

Outcome run(const Words& command, const Words& environment = {}, const std::string& folder = ".");
Outcome run_fragplay(const Words& arguments, const Words& environment = {});

}  // namespace fragplay::test
