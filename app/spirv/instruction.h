#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp>

#include "demo/module_interface.h"

namespace fragplay::spirv {

using Id = std::uint32_t;  // never zero
using Words = std::vector<std::uint32_t>;
using WordSpan = std::span<const std::uint32_t>;

inline constexpr std::size_t kHeaderWords = 5;
inline constexpr std::size_t kBoundWord = 3;
inline constexpr Id kLargestBound = 0x3fffff;  // SPIR-V's own limit

// A view of one instruction of a module, which need not be valid. An operand that is missing reads as zero.
struct Instruction {
  spv::Op op = spv::OpNop;
  WordSpan operands;

  [[nodiscard]] std::uint32_t operator[](std::size_t index) const {
    return index < operands.size() ? operands[index] : 0;
  }
  [[nodiscard]] WordSpan from(std::size_t index) const { return operands.subspan(std::min(index, operands.size())); }
  // A literal string.
  [[nodiscard]] std::string_view text_from(std::size_t index) const;

  // Zero for an instruction that has none.
  [[nodiscard]] Id result() const;
  [[nodiscard]] Id result_type() const;
  // The operands after those two.
  [[nodiscard]] WordSpan arguments() const;
  [[nodiscard]] std::uint32_t argument(std::size_t index) const { return Instruction{op, arguments()}[index]; }
  // Of code: the arguments that may be ids. Only a few small literals, such as masks, are among them.
  [[nodiscard]] WordSpan inputs() const;

  [[nodiscard]] bool is_type() const { return op >= spv::OpTypeVoid && op <= spv::OpTypeForwardPointer; }
  [[nodiscard]] bool is_access_chain() const { return op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain; }
  [[nodiscard]] bool is_glsl(GLSLstd450 function) const { return op == spv::OpExtInst && argument(1) == function; }

  // Of a load, a store or an access chain.
  [[nodiscard]] Id pointer() const { return argument(0); }
  [[nodiscard]] Id stored_value() const { return argument(1); }
  [[nodiscard]] WordSpan indices() const { return from(3); }
  // Of a call.
  [[nodiscard]] Id callee() const { return argument(0); }
  [[nodiscard]] WordSpan call_arguments() const { return from(3); }
  // Of a variable.
  [[nodiscard]] std::uint32_t storage() const { return argument(0); }
  [[nodiscard]] Id initialiser() const { return argument(1); }
  // Of an image type.
  [[nodiscard]] std::uint32_t dimension() const { return argument(1); }
  // Of a merge instruction.
  [[nodiscard]] Id merge_block() const { return argument(0); }
  [[nodiscard]] Id continue_block() const { return argument(1); }
  // The labels that it branches to, if any.
  [[nodiscard]] Words successors() const;
};

// Throws an Error that names no file if the module does not divide into instructions.
[[nodiscard]] std::vector<Instruction> instructions_of(const Spirv& module);

void append_instruction(Spirv& words, spv::Op op, std::initializer_list<std::uint32_t> operands, WordSpan more = {});

}  // namespace fragplay::spirv
