#pragma once

#include <optional>

#include "spirv/passes/to_compute.h"

namespace fragplay::spirv {

inline constexpr int kTablesBinding = kTargetBinding + 1;  // a storage buffer
static_assert(kTablesBinding < kFirstStorageBinding);

struct TableModule {
  Spirv module;
  std::vector<std::uint32_t> tables;  // what that buffer must hold
};

// The same module, reading its large constant arrays from a buffer. Empty if it has none. Left in the module, such an
// array is a variable that a driver may fill in anew for each pixel, and take minutes to compile.
[[nodiscard]] std::optional<TableModule> move_tables_to_buffer(const Spirv& module);

}  // namespace fragplay::spirv
