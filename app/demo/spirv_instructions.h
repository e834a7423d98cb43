#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

#include "demo/module_interface.h"

namespace fragplay {

inline constexpr std::size_t kSpirvHeaderWords = 5;
inline constexpr std::size_t kSpirvBoundWord = 3;

// A view of one instruction of a module.
struct SpirvInstruction {
  spv::Op op;
  std::span<const std::uint32_t> operands;

  // Zero, which is never an id, past the end.
  [[nodiscard]] std::uint32_t operator[](std::size_t index) const {
    return index < operands.size() ? operands[index] : 0;
  }
  // A literal string.
  [[nodiscard]] std::string_view text_from(std::size_t index) const;
};

// Throws an Error that names no file if the module does not divide into instructions.
[[nodiscard]] std::vector<SpirvInstruction> instructions_of(const Spirv& module);

void append_instruction(Spirv& words, spv::Op op, std::initializer_list<std::uint32_t> operands,
                        std::span<const std::uint32_t> more = {});

}  // namespace fragplay
