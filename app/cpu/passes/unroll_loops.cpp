#include <algorithm>

#include "cpu/passes/transforms.h"

namespace fragplay::cpu {
namespace {

// Costs are in the units of OpInfo::cost. The figures come from timing a sample of real shaders.
constexpr std::size_t kMostUnrolledCost = 2000;
// Work that depends only on a loop's counter is folded, or done once a draw, when the loop is unrolled. That pays for
// more unrolling, up to what can be compiled in a few milliseconds.
constexpr std::size_t kUnrolledCostPerSavedOp = 12;
constexpr std::size_t kMostProfitablyUnrolledCost = 30'000;
constexpr std::size_t kMostUnrolledExits = 24;
// Input instructions walked, for one loop and for all of them.
constexpr std::size_t kMostUnrolledSteps = 200'000;
constexpr std::size_t kUnrollingStepsInAll = 1'000'000;
constexpr std::size_t kUnrollingStepsPerInstruction = 4;

class LoopUnroller {
 public:
  bool operator()(SsaBuilder& ssa, Value loop) {
    stays_a_loop_.resize(ssa.input().size());
    const std::size_t steps_allowed = kUnrollingStepsInAll + kUnrollingStepsPerInstruction * ssa.input().size();
    if (stays_a_loop_[loop] || steps_spent_ > steps_allowed) return false;

    const SsaBuilder::Checkpoint start = ssa.checkpoint();
    const std::size_t first_step = steps_of(ssa), spent_before = steps_spent_;
    const std::size_t most_exits = ssa.open_exits() + kMostUnrolledExits;
    while (ssa.reachable() && is_affordable(ssa.output(), start.output) &&
           steps_of(ssa) <= first_step + kMostUnrolledSteps && ssa.open_exits() <= most_exits) {
      ssa.walk(loop + 1, ssa.closer_of(loop));
      ++rounds_;
    }
    steps_spent_ = spent_before + steps_of(ssa) - first_step;  // which include those of the loops within
    if (!ssa.reachable()) return true;                         // Every path has left the loop.
    stays_a_loop_[loop] = true;
    ssa.roll_back(start);
    return false;
  }

 private:
  // A round counts as a step too, since a loop may be empty.
  [[nodiscard]] std::size_t steps_of(const SsaBuilder& ssa) const { return ssa.steps() + rounds_; }

  [[nodiscard]] static bool is_affordable(const Builder& output, const Builder::Mark& start) {
    const std::size_t allowance = kMostUnrolledCost + kUnrolledCostPerSavedOp * (output.saved() - start.saved);
    return output.cost() <= start.cost + std::min(allowance, kMostProfitablyUnrolledCost);
  }

  std::vector<bool> stays_a_loop_;
  std::size_t rounds_ = 0;
  std::size_t steps_spent_ = 0;
};

}  // namespace

SsaBuilder::Transform loop_unroller() { return LoopUnroller(); }

}  // namespace fragplay::cpu
