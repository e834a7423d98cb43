#include "cpu/passes/passes.h"

namespace fragplay::cpu {

IrProgram optimise(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped) {
  // The second round sees the true sizes of loops and branches, with the first round's dead code gone.
  IrProgram result = clean_up(simplify(program, evaluate, mipmapped));
  result = clean_up(simplify(result, evaluate, mipmapped));
  if (!program.keeps_rounding) result = clean_up(relax_rounding(result, evaluate));
  result = place_values(std::move(result));
  return order_for_accumulator(clean_up(fuse(std::move(result))));
}

}  // namespace fragplay::cpu
