#pragma once

#include <cstddef>
#include <string>

#include "base/error.h"
#include "base/limits.h"

namespace fragplay::yariv {

inline constexpr std::size_t kHeaderWords = 5;
inline constexpr std::size_t kModuleBytes = 4 * limits::kSourceBytes;

inline void check_module_size(std::size_t bytes) {
  if (bytes <= kModuleBytes) return;
  throw Error("", "holds a module beyond the limit of " + std::to_string(kModuleBytes / limits::kMiB) + " MiB",
              "move large tables into textures");
}

}  // namespace fragplay::yariv
