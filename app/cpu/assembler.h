#pragma once

#include <vector>

#include "cpu/tile_layout.h"

namespace fragplay::cpu {

// Steps as the words that one target's handlers read: see simd/encoding.h.
struct Assembly {
  std::vector<CodeWord> code;
  std::vector<std::size_t> starts;  // for each step
};

// What is added to a program, so that it can be watched.
enum class Watch : std::uint8_t {
  nothing,
  lines,    // TileState::running_line is kept up to date
  notes,    // TileState::probe is called for each note
  results,  // and instead after each step that computes something
};

struct AssemblyOptions {
  bool gates = false;  // else they are left out
  Watch watch = Watch::nothing;
};

[[nodiscard]] Assembly assemble(const Bytecode& bytecode, const Machine& machine, AssemblyOptions options);

}  // namespace fragplay::cpu
