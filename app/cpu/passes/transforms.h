#pragma once

#include "cpu/passes/ssa_builder.h"

// Each of these changes what the other can do and what that costs, so they run within one walk.
namespace fragplay::cpu {

// For loops: unrolls those whose end is known, where they are short or that saves work.
[[nodiscard]] SsaBuilder::Transform loop_unroller();

// For blocks: if-conversion. Where the branches are cheap, all are computed, and selects pick the results.
[[nodiscard]] bool convert_branches(SsaBuilder& ssa, Value begin);

}  // namespace fragplay::cpu
