#pragma once

#include "cpu/aligned_memory.h"
#include "cpu/bytecode/bytecode.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

// Where things are in a tile's memory. From the bottom: the registers, last first; four more that every field of a
// head reaches; the TileState; the masks; the scalars.
class TileLayout {
 public:
  TileLayout(const Bytecode& bytecode, const Machine& machine)
      : register_bytes_(static_cast<Offset>(sizeof(float)) * kTileRows * machine.lanes),
        scalars_at_(mask_at(bytecode.masks)),
        bytes_below_(std::size_t{kMovedRegisters + bytecode.registers} * register_bytes_),
        bytes_above_(round_up(scalars_at_ + sizeof(float) * bytecode.scalars.size(), AlignedMemory::kAlignment)) {}

  // Of the registers, which end where the TileState starts.
  [[nodiscard]] std::size_t bytes_below() const { return bytes_below_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_below_ + bytes_above_; }
  [[nodiscard]] Offset scalars_at() const { return scalars_at_; }
  [[nodiscard]] static Offset mask_at(std::uint32_t mask) {
    return static_cast<Offset>(sizeof(TileState) + sizeof(Pixels) * mask);
  }
  [[nodiscard]] Offset size_of(Place place) const {
    return place == Place::scalar ? Offset{sizeof(float)} : register_bytes_;
  }
  [[nodiscard]] Offset offset_of(const Operand& operand) const {
    const auto index = static_cast<Offset>(operand.index);
    return operand.place == Place::scalar ? scalars_at_ + size_of(Place::scalar) * index
                                          : -register_bytes_ * (kMovedRegisters + 1 + index);
  }
  // Where an operand goes that is too far away for a field.
  [[nodiscard]] Offset stand_in_for(Place place, int field) const {
    return place == Place::scalar ? Offset{offsetof(TileState, moved_scalars)} + size_of(place) * field
                                  : -register_bytes_ * (1 + field);
  }

 private:
  static constexpr Offset kMovedRegisters = 4;

  Offset register_bytes_, scalars_at_;
  std::size_t bytes_below_, bytes_above_;
};

}  // namespace fragplay::cpu
