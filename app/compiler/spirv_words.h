#pragma once

#include <spirv/unified1/spirv.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "demo/module_interface.h"

namespace fragplay::compiler {

inline constexpr std::size_t kSpirvHeaderWords = 5;
inline constexpr std::size_t kSpirvBoundWord = 3;

struct Instruction {
  std::span<const std::uint32_t> words;

  [[nodiscard]] std::uint32_t opcode() const { return words[0] & 0xffff; }
  std::uint32_t operator[](std::size_t index) const { return words[index]; }
  [[nodiscard]] std::string_view text_from(std::size_t index) const {
    return reinterpret_cast<const char*>(&words[index]);
  }
};

// The module must be well formed: fresh from glslang, or passed by the validator.
[[nodiscard]] inline std::vector<Instruction> instructions_of(const Spirv& module) {
  std::vector<Instruction> instructions;
  for (std::size_t at = kSpirvHeaderWords; at < module.size(); at += module[at] >> 16) {
    instructions.push_back({std::span(module).subspan(at, module[at] >> 16)});
  }
  return instructions;
}

inline void append_instruction(Spirv& words, std::uint32_t opcode, std::initializer_list<std::uint32_t> operands,
                               std::span<const std::uint32_t> more = {}) {
  words.push_back(static_cast<std::uint32_t>(1 + operands.size() + more.size()) << 16 | opcode);
  words.insert(words.end(), operands);
  words.insert(words.end(), more.begin(), more.end());
}

}  // namespace fragplay::compiler
