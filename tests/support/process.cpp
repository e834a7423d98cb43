#include "support/process.h"

#include <chrono>
#include <cstdlib>
#include <thread>

namespace fragplay::test {

Process::~Process() {
  if (!running()) return;
  end();
  reap(true);
}

bool Process::running() {
  reap(false);
  return !status_;
}

Outcome Process::wait() {
  reap(true);
  return {status_.value(), out(), err()};
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

Words fragplay_command(Words arguments) {
  const char* const other = std::getenv("TESTED_FRAGPLAY");
  arguments.insert(arguments.begin(), other ? other : FRAGPLAY_PROGRAM);
  return arguments;
}

Outcome run(const Words& command, const Words& environment, const std::string& folder) {
  return Process(command, environment, folder).wait();
}

Outcome run_fragplay(const Words& arguments, const Words& environment) {
  return run(fragplay_command(arguments), environment);
}

}  // namespace fragplay::test
