#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fragplay {

struct ConfinedOutcome {
  enum class End : std::uint8_t { finished, out_of_time, out_of_memory, crashed };

  End end = End::finished;
  std::string text;  // the start of what the work returned, if it finished
};

struct ConfinedLimits {
  int cpu_seconds = 1;
  std::size_t bytes = SIZE_MAX;  // of memory, beyond what this process has
  std::size_t text_bytes = 2048;
};

// Work that runs in a process of its own, so that a library which loops, overflows its stack or crashes takes nothing
// with it. Make each one a global constant.
//
// On Linux that process is a copy of this one with only the calling thread, so the work must take no lock that another
// may hold. On Windows it is this program started again.
class ConfinedWork {
 public:
  using Function = std::string (*)(std::string_view input);

  explicit ConfinedWork(Function function) noexcept;
  ConfinedWork(const ConfinedWork&) = delete;
  ConfinedWork& operator=(const ConfinedWork&) = delete;
  ~ConfinedWork() = default;

  // `on_started`, which may be empty, is called once locks no longer matter. Throws Error if there can be no process.
  [[nodiscard]] ConfinedOutcome run(std::string_view input, const ConfinedLimits& limits,
                                    const std::function<void()>& on_started = {}) const;

  // A main() that may run any calls this first. If the process was started for such work, it does that and exits.
  static void serve(int argc, char** argv);

 private:
  Function function_;
};

}  // namespace fragplay
