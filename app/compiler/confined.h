#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace fragplay::compiler {

struct ConfinedOutcome {
  enum class End : std::uint8_t { finished, out_of_time, crashed };

  End end = End::finished;
  std::string text;  // the start of what the work returned, if it finished
};

// Runs `work` in a copy of this process, so that a library which loops, overflows its stack or crashes takes nothing
// with it. The copy has only the calling thread, so the work must take no lock that another may hold. Throws Error if
// there can be no such process.
[[nodiscard]] ConfinedOutcome run_confined(const std::function<std::string()>& work, int cpu_seconds);

}  // namespace fragplay::compiler
