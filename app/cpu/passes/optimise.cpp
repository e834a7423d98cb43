#include "cpu/passes/passes.h"

namespace fragplay::cpu {

IrProgram optimise(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped) {
  // The second round sees the true sizes of loops and branches, with the first round's dead code gone.
  IrProgram result = clean_up(simplify(program, evaluate, mipmapped));
  result = clean_up(simplify(result, evaluate, mipmapped));
  result = place_values(clean_up(relax_rounding(result, evaluate)));
  return order_for_accumulator(clean_up(fuse(std::move(result))));
}

}  // namespace fragplay::cpu
