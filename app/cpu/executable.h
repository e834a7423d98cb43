#pragma once

#include <vector>

#include "cpu/assembler.h"

namespace fragplay::cpu {

// Bytecode made ready for one target, with all that the scheduler of its tiles needs to know.
class Executable {
 public:
  struct LinkedGate {
    const CodeWord* past_gate = nullptr;
    const CodeWord* block_end = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t unpack = 0;
    std::vector<Offset> registers_in, registers_out, scalars_in, scalars_out;
  };

  // Where there are probes, no gate stops a tile.
  Executable(const Bytecode& bytecode, const Machine& machine, Watch watch = Watch::nothing);
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const TileLayout& layout() const { return layout_; }
  [[nodiscard]] const CodeWord* prologue() const { return code_.data(); }
  [[nodiscard]] const CodeWord* tile_entry() const { return code_.data() + tile_entry_; }
  [[nodiscard]] const std::vector<LinkedGate>& gates() const { return gates_; }
  [[nodiscard]] const std::vector<std::uint32_t>& first_scalars() const { return first_scalars_; }
  [[nodiscard]] bool reads_idle_pixels() const { return reads_idle_pixels_; }

  // What an operand holds for one pixel of the tile, during a probe.
  [[nodiscard]] std::uint32_t value_of(const Operand& operand, const TileState& state, int pixel) const;

 private:
  void link_gates(const Bytecode& bytecode, const std::vector<std::size_t>& starts);

  const Machine& machine_;
  TileLayout layout_;
  bool reads_idle_pixels_;
  std::vector<std::uint32_t> first_scalars_;
  std::vector<CodeWord> code_;
  std::size_t tile_entry_ = 0;
  std::vector<LinkedGate> gates_;
};

}  // namespace fragplay::cpu
