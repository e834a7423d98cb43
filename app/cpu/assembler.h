#pragma once

#include <vector>

#include "cpu/tile_layout.h"

namespace fragplay::cpu {

// Steps as the words that one target's handlers read: see simd/encoding.h.
struct Assembly {
  std::vector<CodeWord> code;
  std::vector<std::size_t> starts;  // for each step
};

struct AssemblyOptions {
  bool gates = false;   // else they are left out
  bool probes = false;  // after each step that computes something
};

[[nodiscard]] Assembly assemble(const Bytecode& bytecode, const Machine& machine, AssemblyOptions options);

}  // namespace fragplay::cpu
