// As much of it as a web page has a use for.
#include "base/system/process.h"

#include <emscripten/heap.h>

namespace fragplay::system {

std::uint64_t physical_memory_bytes() { return emscripten_get_heap_max(); }

std::tm local_time(std::time_t time) {
  std::tm local{};
  localtime_r(&time, &local);
  return local;
}

}  // namespace fragplay::system
