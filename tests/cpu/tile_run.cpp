#include "tile_run.h"

#include <utility>

#include "cpu/flush_denormals.h"

namespace fragplay::test {
namespace {

cpu::Bytecode with_halt(std::vector<cpu::Step> steps) {
  steps.push_back({.op = cpu::Op::halt});
  return {.steps = std::move(steps), .scalars = std::vector<std::uint32_t>(8), .registers = 8, .masks = 1};
}

}  // namespace

TileRun::TileRun(const cpu::Machine& machine, std::vector<cpu::Step> steps)
    : executable_(with_halt(std::move(steps)), machine), memory_(executable_.memory_size()) {
  new (memory_.data()) cpu::TileState;
}

std::uint32_t& TileRun::at(cpu::Operand operand, int pixel) const {
  auto* const words = reinterpret_cast<std::uint32_t*>(memory_.data() + executable_.offset_of(operand));
  return words[operand.place == cpu::Place::scalar ? 0 : pixel];
}

cpu::Pixels TileRun::run(cpu::Pixels active) {
  const cpu::FlushDenormals flush;
  state().resume = executable_.tile_entry();
  state().active = active & ~cpu::Pixels{0} >> (128 - executable_.machine().lanes * cpu::kTileRows);
  EXPECT_EQ(executable_.machine().run(state(), std::atomic<bool>(false)), cpu::Stop::finished);
  return std::exchange(*reinterpret_cast<cpu::Pixels*>(memory_.data() + cpu::Executable::kMasksAt), 0);
}

}  // namespace fragplay::test
