#pragma once

#include <string>

#include "cpu/ir/program.h"

namespace fragplay::cpu {

// One instruction to a line, indented by its blocks and loops. Constants stand where they are used.
[[nodiscard]] std::string print(const IrProgram& program);

// As a float, or as `#` and an integer where that is likelier.
[[nodiscard]] std::string describe_bits(std::uint32_t bits);

}  // namespace fragplay::cpu
