#pragma once

#include <cstdint>
#include <functional>
#include <string>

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

// Runs `work` in a copy of this process, so that a library which loops, overflows its stack or crashes takes nothing
// with it. The copy has only the calling thread, so the work must take no lock that another may hold. `on_copied`,
// which may be empty, is called here once that moment has passed. Throws Error if there can be no such process.
[[nodiscard]] ConfinedOutcome run_confined(const std::function<std::string()>& work, const ConfinedLimits& limits,
                                           const std::function<void()>& on_copied = {});

}  // namespace fragplay
