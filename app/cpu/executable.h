#pragma once

#include <vector>

#include "cpu/bytecode/bytecode.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// Bytecode linked to one target's handlers. Offsets are into a tile's memory, which starts with its TileState.
class Executable {
 public:
  struct LinkedGate {
    const std::byte* past_gate = nullptr;
    const std::byte* block_end = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t checkout = 0;
    std::vector<std::uint32_t> registers_in, registers_out, scalars_in, scalars_out;
  };

  // With `probed`, TileState::probe is called after each step that computes something, and no gate stops a tile.
  Executable(const Bytecode& bytecode, const Machine& machine, bool probed = false);
  Executable(const Executable&) = delete;
  Executable& operator=(const Executable&) = delete;

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const std::byte* prologue() const { return code_.data(); }
  [[nodiscard]] const std::byte* tile_entry() const { return code_.data() + tile_entry_; }
  [[nodiscard]] const std::vector<LinkedGate>& gates() const { return gates_; }
  [[nodiscard]] const std::vector<std::uint32_t>& first_scalars() const { return first_scalars_; }
  [[nodiscard]] bool reads_idle_pixels() const { return reads_idle_pixels_; }

  static constexpr std::size_t kMasksAt = sizeof(TileState);
  [[nodiscard]] std::size_t scalars_at() const { return scalars_at_; }
  [[nodiscard]] std::size_t registers_at() const { return registers_at_; }
  [[nodiscard]] std::size_t memory_size() const { return memory_size_; }

  [[nodiscard]] std::uint32_t offset_of(const Operand& operand) const;
  // What an operand holds for one pixel of the tile, during a probe.
  [[nodiscard]] std::uint32_t value_of(const Operand& operand, const TileState& state, int pixel) const;

 private:
  [[nodiscard]] std::vector<std::uint32_t> words_of(const Bytecode& bytecode, const Step& step) const;
  void link(const Bytecode& bytecode, bool probed);
  void link_gates(const Bytecode& bytecode, const std::vector<std::size_t>& starts);
  void append(const Variant& variant, const std::vector<std::uint32_t>& words);

  const Machine& machine_;
  std::size_t register_bytes_, scalars_at_, registers_at_, memory_size_;
  bool reads_idle_pixels_;
  std::vector<std::uint32_t> first_scalars_;
  std::vector<std::byte> code_;
  std::size_t tile_entry_ = 0;
  std::vector<LinkedGate> gates_;
};

}  // namespace fragplay::cpu
