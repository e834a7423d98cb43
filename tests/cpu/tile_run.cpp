#include "tile_run.h"

#include <utility>

#include "cpu/flush_denormals.h"

namespace fragplay::test {
namespace {

cpu::Bytecode with_halt(std::vector<cpu::Step> steps, std::uint32_t operands) {
  steps.push_back({.op = cpu::Opcode::halt});
  return {
      .steps = std::move(steps), .scalars = std::vector<std::uint32_t>(operands), .registers = operands, .masks = 1};
}

}  // namespace

TileRun::TileRun(const cpu::Machine& machine, std::vector<cpu::Step> steps, std::uint32_t operands)
    : executable_(with_halt(std::move(steps), operands), machine), memory_(executable_.layout().bytes()) {
  new (middle()) cpu::TileState;
}

std::uint32_t& TileRun::at(cpu::Operand operand, int pixel) const {
  auto* const words = reinterpret_cast<std::uint32_t*>(middle() + executable_.layout().offset_of(operand));
  return words[operand.place == cpu::Place::scalar ? 0 : pixel];
}

cpu::Pixels TileRun::run(cpu::Pixels active) {
  const cpu::FlushDenormals flush;
  state().resume = executable_.tile_entry();
  state().active = active & ~cpu::Pixels{0} >> (128 - executable_.machine().lanes * cpu::kTileRows);
  EXPECT_EQ(executable_.machine().run(state(), std::atomic<bool>(false)), cpu::Stop::finished);
  return std::exchange(*reinterpret_cast<cpu::Pixels*>(middle() + cpu::TileLayout::mask_at(0)), 0);
}

}  // namespace fragplay::test
