#include <utility>

#include "cpu/passes/transforms.h"

namespace fragplay::cpu {
namespace {

// Costs are in the units of OpInfo::cost. The figures come from timing a sample of real shaders.
constexpr std::size_t kMostConvertedCost = 14;
constexpr std::size_t kMostConvertedCostPerDraw = 2;  // where the whole draw goes one way, a branch is nearly free
constexpr Value kLongestConvertedInput = 3000;

// Blocks leave no trace. An origin is a predicate: whether a pixel came that way.
class Selects final : public Branching {
 public:
  explicit Selects(SsaBuilder& ssa) : ssa_(ssa), out_(ssa.output()), cost_before_(out_.cost()) {}

  Value exit(Label /*label*/, Value condition) override {
    const Value leaves = out_.op(Op::bit_and, predicate_, condition);
    predicate_ = out_.op(Op::and_not, predicate_, condition);
    if (!out_.per_draw(condition)) allowance_ = kMostConvertedCost;
    return leaves;
  }

  Value fall_through() override { return predicate_; }

  // If all pixels that enter a block reach its end, its predicates can start afresh.
  void begin(Label label) override {
    if (!ssa_.facts_of(label).is_left_early) outer_predicates_.push_back(std::exchange(predicate_, kTrue));
  }

  void end(Label label, std::span<const Value> origins) override {
    if (ssa_.facts_of(label).is_left_early) {
      predicate_ = kZero;
      for (const Value origin : origins) predicate_ = out_.op(Op::bit_or, predicate_, origin);
    } else {
      predicate_ = outer_predicates_.back();
      outer_predicates_.pop_back();
    }
  }

  Value merge(Label /*label*/, std::span<const Value> origins, std::span<const Value> incoming) override {
    Value merged = incoming.back();
    for (std::size_t edge = incoming.size() - 1; edge-- > 0;)
      merged = out_.op(Op::select, origins[edge], incoming[edge], merged);
    return merged;
  }

  [[nodiscard]] bool gives_up() const override { return out_.cost() > cost_before_ + allowance_; }

 private:
  const SsaBuilder& ssa_;
  Builder& out_;
  std::size_t cost_before_;
  std::size_t allowance_ = kMostConvertedCostPerDraw;
  Value predicate_ = kTrue;  // whether a pixel has come this far
  std::vector<Value> outer_predicates_;
};

}  // namespace

bool convert_branches(SsaBuilder& ssa, Value begin) {
  const BlockFacts& facts = ssa.facts_of(ssa.input().code[begin].label());
  if (facts.is_left_early || facts.has_effects || ssa.closer_of(begin) - begin > kLongestConvertedInput) return false;
  const SsaBuilder::Checkpoint start = ssa.checkpoint();
  Selects selects(ssa);
  ssa.walk_block(begin, selects);
  if (!selects.gives_up()) return true;
  ssa.roll_back(start);
  return false;
}

}  // namespace fragplay::cpu
