#pragma once

#include <optional>
#include <string>

#include "cpu/ir/program.h"

namespace fragplay::cpu {

// The first rule of program.h that the program breaks, with the instruction at fault. Each pass must leave none, which
// the tests check.
[[nodiscard]] std::optional<std::string> find_broken_rule(const IrProgram& program);

}  // namespace fragplay::cpu
