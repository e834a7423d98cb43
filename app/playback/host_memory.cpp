#include "playback/host_memory.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/system/process.h"

namespace fragplay {

std::uint64_t memory_budget() { return system::physical_memory_bytes() / 2; }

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
