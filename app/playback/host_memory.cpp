#include "playback/host_memory.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "base/error.h"
#include "base/limits.h"

namespace fragplay {

std::uint64_t memory_budget() {
#ifdef _WIN32
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys / 2;
#else
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
#endif
}

void check_memory_holds(std::uint64_t bytes, const std::string& what) {
  if (bytes <= memory_budget()) return;
  throw Error("",
              what + " would need " + mebibytes(bytes) + " at this size, and the limit is half of the memory, " +
                  mebibytes(memory_budget()),
              "choose a smaller size");
}

std::string mebibytes(std::uint64_t bytes) {
  return std::to_string((bytes + limits::kMiB - 1) / limits::kMiB) + " MiB";
}

}  // namespace fragplay
