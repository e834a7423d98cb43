#pragma once

#include <gmock/gmock.h>

#include <bit>

#include "cpu/aligned_memory.h"
#include "cpu/executable.h"

namespace fragplay::test {

// A test that runs once for each SIMD target of this CPU.
class OnEachTarget : public testing::TestWithParam<cpu::SimdTarget> {
 protected:
  [[nodiscard]] static const cpu::Machine& machine() { return cpu::machine_for(GetParam()); }
  [[nodiscard]] static int tile_pixels() { return machine().lanes * cpu::kTileRows; }
};

#define FRAGPLAY_ON_EACH_TARGET(Suite)                                                 \
  INSTANTIATE_TEST_SUITE_P(Target, Suite, testing::ValuesIn(cpu::available_targets()), \
                           [](const auto& target) { return std::string(cpu::name_of(target.param)); })

// Hand-made steps on one tile, with one mask, and `operands` registers and scalars.
class TileRun {
 public:
  TileRun(const cpu::Machine& machine, std::vector<cpu::Step> steps, std::uint32_t operands = 8);

  [[nodiscard]] std::uint32_t& at(cpu::Operand operand, int pixel = 0) const;
  [[nodiscard]] float real(cpu::Operand operand, int pixel) const { return std::bit_cast<float>(at(operand, pixel)); }
  [[nodiscard]] cpu::TileState& state() const { return *reinterpret_cast<cpu::TileState*>(middle()); }
  // Returns the pixels that are left waiting.
  cpu::Pixels run(cpu::Pixels active = ~cpu::Pixels{0});

 private:
  [[nodiscard]] std::uint8_t* middle() const { return memory_.data() + executable_.layout().bytes_below(); }

  cpu::Executable executable_;
  cpu::AlignedMemory memory_;
};

constexpr cpu::Operand vector_operand(std::uint32_t index) { return {cpu::Place::vector, index}; }
constexpr cpu::Operand scalar_operand(std::uint32_t index) { return {cpu::Place::scalar, index}; }

}  // namespace fragplay::test
