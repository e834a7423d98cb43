#include <utility>

#include "cpu/passes/passes.h"
#include "cpu/passes/transforms.h"

namespace fragplay::cpu {

IrProgram simplify(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped) {
  return build_ssa(program, {evaluate, mipmapped, convert_branches, loop_unroller()});
}

IrProgram optimise(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped, const PassObserver& after_each) {
  IrProgram result;
  const auto take = [&](std::string_view pass, IrProgram made) {
    result = std::move(made);
    if (after_each) after_each(pass, result);
  };
  const auto take_and_clean = [&](std::string_view pass, IrProgram made) {
    take(pass, std::move(made));
    take("clean_up", clean_up(std::exchange(result, {})));
  };
  // The second round sees the true sizes of loops and branches, with the first round's dead code gone.
  take_and_clean("simplify", simplify(program, evaluate, mipmapped));
  take_and_clean("simplify", simplify(result, evaluate, mipmapped));
  if (!program.keeps_rounding) take_and_clean("relax_rounding", relax_rounding(result, evaluate));
  take("place_values", place_values(std::exchange(result, {})));
  if (!program.keeps_rounding) take("skip_needless_work", skip_needless_work(std::exchange(result, {})));
  take_and_clean("fuse",
                 fuse(std::exchange(result, {}), program.keeps_rounding ? Rounding::as_written : Rounding::relaxed));
  take("order_for_accumulator", order_for_accumulator(std::exchange(result, {})));
  return result;
}

}  // namespace fragplay::cpu
