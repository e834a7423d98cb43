#pragma once

#include <cstdint>
#include <string>

namespace fragplay {

// Half of this machine's memory: what one kind of pixels may take.
[[nodiscard]] std::uint64_t memory_budget();

// Throws an Error that names no file if `what` would take more than that. Systems hand out memory that they do not
// have, and then kill the program that uses it, so waiting for an allocation to fail will not do.
void check_memory_holds(std::uint64_t bytes, const std::string& what);

// "12 MiB"
[[nodiscard]] std::string mebibytes(std::uint64_t bytes);

}  // namespace fragplay
