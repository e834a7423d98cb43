#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "cpu/ir/draw_inputs.h"
#include "cpu/ir/program.h"

namespace fragplay::cpu {

// Drops what no output depends on, and starts each block at its first exit.
[[nodiscard]] IrProgram clean_up(IrProgram program);

// build_ssa(), with both transforms of transforms.h.
[[nodiscard]] IrProgram simplify(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped);

// What differs between the pixels of a tile that reach it together. All else is computed once, as a scalar.
struct Divergence {
  explicit Divergence(const IrProgram& program);

  std::vector<bool> values;
  std::vector<bool> variables;
  std::vector<bool> labels;  // pixels may reach its end by different exits, or at different times
};

// Turns divisions into multiplications, gathers uniform factors and terms, and picks faster roots and sines. That gives
// up the last bits of a result, but never of one that is then rounded, compared for equality or hashed.
[[nodiscard]] IrProgram relax_rounding(const IrProgram& program, Evaluate evaluate);

// Moves each value out of loops that do not change it, and into the branch that alone needs it.
[[nodiscard]] IrProgram place_values(IrProgram program);

// Branches around costly work whose result is about to meet a zero, or to lose a select. That gives up the NaN of
// 0 * NaN, as GPU drivers do.
[[nodiscard]] IrProgram skip_needless_work(IrProgram program);

enum class Rounding : std::uint8_t { as_written, relaxed };

// Makes one instruction of two: those of kFusions, and an exit with its comparison. Where rounding is relaxed, and as
// in relax_rounding(), a product is not rounded before it is added.
[[nodiscard]] IrProgram fuse(IrProgram program, Rounding rounding);

// Orders each straight run so that most instructions take the result of the one before.
[[nodiscard]] IrProgram order_for_accumulator(IrProgram program);

using PassObserver = std::function<void(std::string_view pass, const IrProgram& result)>;

// All of the above, in order. `after_each` may be empty.
[[nodiscard]] IrProgram optimise(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped,
                                 const PassObserver& after_each = {});

}  // namespace fragplay::cpu
