#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// The refusals of the interpreter. Each throws an Error that names no file.
namespace fragplay::cpu {

[[noreturn]] void refuse_malformed(const std::string& cause);
[[noreturn]] void refuse_unsupported(const std::string& what);

void check_inlined_size(std::size_t instructions);
void check_pixel_memory(std::uint64_t slots);
void check_control_depth(int depth);

}  // namespace fragplay::cpu
