#include "cpu/executable.h"

#include <cstring>

namespace fragplay::cpu {
namespace {

// Each of a patch's tiles needs memory of its own to stop at a gate.
constexpr std::size_t kMostGatedMemory = std::size_t{256} << 10;

}  // namespace

Executable::Executable(const Bytecode& bytecode, const Machine& machine, Watch watch)
    : machine_(machine),
      layout_(bytecode, machine),
      reads_idle_pixels_(bytecode.reads_idle_pixels),
      first_scalars_(bytecode.scalars) {
  const bool gated = watch < Watch::notes && layout_.bytes() <= kMostGatedMemory;
  Assembly assembly = assemble(bytecode, machine, {.gates = gated, .watch = watch});
  code_ = std::move(assembly.code);
  tile_entry_ = assembly.starts[bytecode.tile_entry];
  if (gated) link_gates(bytecode, assembly.starts);
}

void Executable::link_gates(const Bytecode& bytecode, const std::vector<std::size_t>& starts) {
  for (const Gate& gate : bytecode.gates) {
    LinkedGate linked{.past_gate = &code_[starts[gate.step + 1]],
                      .block_end = &code_[starts[gate.block_end]],
                      .mask = bytecode.steps[gate.block_end].mask,
                      .unpack = bytecode.steps[gate.block_end + 1].gate};
    for (const Operand& operand : gate.read) {
      (operand.place == Place::scalar ? linked.scalars_in : linked.registers_in).push_back(layout_.offset_of(operand));
    }
    for (const Operand& operand : gate.written) {
      (operand.place == Place::scalar ? linked.scalars_out : linked.registers_out)
          .push_back(layout_.offset_of(operand));
    }
    gates_.push_back(std::move(linked));
  }
}

std::uint32_t Executable::value_of(const Operand& operand, const TileState& state, int pixel) const {
  const auto* place = reinterpret_cast<const std::uint8_t*>(state.accumulator.data());
  if (operand.place != Place::accumulator)
    place = reinterpret_cast<const std::uint8_t*>(&state) + layout_.offset_of(operand);
  std::uint32_t bits = 0;
  std::memcpy(&bits, place + (operand.place == Place::scalar ? 0 : pixel * sizeof bits), sizeof bits);
  return bits;
}

}  // namespace fragplay::cpu
