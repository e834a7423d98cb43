#include "support/process.h"

#include <cstdlib>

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
