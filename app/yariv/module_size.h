#pragma once

#include <cstddef>
#include <string>

#include "base/error.h"
#include "base/limits.h"

namespace fragplay::yariv {

inline constexpr std::size_t kHeaderWords = 5;

inline void check_module_size(std::size_t bytes) {
  if (bytes <= limits::kModuleBytes) return;
  throw Error("", "holds a module beyond the limit of " + std::to_string(limits::kModuleBytes / limits::kMiB) + " MiB",
              "move large tables into textures");
}

}  // namespace fragplay::yariv
