#pragma once

#include <vector>

#include "cpu/aligned_memory.h"
#include "cpu/bytecode/bytecode.h"
#include "cpu/ir/draw_inputs.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// Bytecode linked to one target's handlers, with the memory in which each worker runs it.
class Executable {
 public:
  // With `probed`, TileState::probe is called after each step that computes something.
  Executable(const Bytecode& bytecode, const Machine& machine, int workers, bool probed = false);

  // Once a draw for each worker, before its first strip. `setting` says what to read and where to draw.
  void prepare(int worker, const TileState& setting, const DrawInputs& inputs);
  void draw_strip(int worker, const Strip& strip, const std::atomic<bool>& cancelled);

  // What an operand holds for one pixel of the tile, during a probe.
  [[nodiscard]] std::uint32_t value_of(const Operand& operand, const TileState& state, int pixel) const;

 private:
  [[nodiscard]] std::uint32_t offset_of(const Operand& operand) const;
  [[nodiscard]] std::vector<std::uint32_t> words_of(const Step& step) const;
  void link(const Bytecode& bytecode, bool probed);
  void append(const Variant& variant, const std::vector<std::uint32_t>& words);

  const Machine& machine_;
  std::size_t register_bytes_, scalars_at_, registers_at_;
  bool reads_idle_pixels_;
  std::vector<std::byte> code_;
  std::size_t tile_entry_ = 0;
  std::vector<AlignedMemory> memories_;
};

}  // namespace fragplay::cpu
