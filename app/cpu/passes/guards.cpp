#include "cpu/passes/guards.h"

#include <algorithm>
namespace fragplay::cpu {
namespace {

class GuardFinder {
 public:
  GuardFinder(const IrProgram& program, const Divergence& divergence)
      : code_(program.code), divergence_(divergence), zero_with_(program.size()), is_boolean_(program.size()) {}

  std::vector<GuardedOperand> run() && {
    for (Value index = 0; index < code_.size(); ++index) {
      is_boolean_[index] = is_boolean(code_[index]);
      zero_with_[index] = zero_with(index);
      if (divergence_.values[index]) list_operands(index);
    }
    return std::move(found_);
  }

 private:
  using enum Guard::Holds;

  [[nodiscard]] bool is_boolean(const Instr& instr) const {
    if (instr.op == Op::bit_and || instr.op == Op::bit_or || instr.op == Op::and_not || instr.op == Op::bit_not)
      return std::ranges::all_of(instr.operands(), [this](Value arg) { return is_boolean_[arg]; });
    return (has(instr.op, kTest) && instr.op != Op::copy) || instr.op == Op::uless;
  }

  // Of a product: the position of the factor that is the likelier to be zero.
  [[nodiscard]] int vanishing_factor(const Instr& product) const {
    const Value first = zero_with_[product.args[0]];
    const Value second = zero_with_[product.args[1]];
    return second != kZero && (first == kZero || second < first) ? 1 : 0;
  }

  // A value that is often zero, and that this one is then too; else kZero.
  [[nodiscard]] Value zero_with(Value index) const {
    const Instr& instr = code_[index];
    const auto [a, b, c, d] = instr.args;
    switch (instr.op) {
      case Op::saturate:
      case Op::smooth: return index;
      case Op::at_least: return b == kZero ? index : kZero;
      case Op::bit_and:
      case Op::and_not: return is_boolean_[a] != is_boolean_[b] ? index : kZero;  // a step
      case Op::sub: return code_[a] == Instr::constant(kOneBits) && zero_with_[b] == b && b != kZero ? index : kZero;
      case Op::mul: return zero_with_[instr.args[vanishing_factor(instr)]];
      case Op::neg:
      case Op::square:
      case Op::near_sqrt: return zero_with_[a];
      default: return kZero;
    }
  }

  void list_operands(Value user) {
    const Instr& instr = code_[user];
    const auto [a, b, c, d] = instr.args;
    const auto add = [&](int position, Value tested, Guard::Holds holds) {
      if (tested != kZero && divergence_.values[instr.args[position]])
        found_.push_back({{tested, holds}, user, position});
    };
    const auto boolean = [this](Value value) { return is_boolean_[value] ? value : kZero; };
    switch (instr.op) {
      case Op::mul: add(1 - vanishing_factor(instr), zero_with_[user], at_zero); break;
      case Op::lerp:
        add(1, zero_with_[c], at_zero);
        // Between pixels, the first operand is mostly all the layers so far, of which some pixel will show.
        if (zero_with_[c] == c && !divergence_.values[c]) add(0, c, at_one);
        break;
      case Op::select:
        add(1, a, if_false);
        add(2, a, if_true);
        break;
      case Op::bit_and:
      case Op::bit_or: {
        const int position = is_boolean_[a] && (!is_boolean_[b] || a < b) ? 1 : 0;
        add(position, boolean(instr.args[1 - position]), instr.op == Op::bit_or ? if_true : if_false);
        break;
      }
      case Op::and_not: add(0, boolean(b), if_true); break;
      default: break;
    }
  }

  static constexpr auto kOneBits = std::bit_cast<std::uint32_t>(1.0F);

  const std::vector<Instr>& code_;
  const Divergence& divergence_;
  std::vector<Value> zero_with_;
  std::vector<bool> is_boolean_;
  std::vector<GuardedOperand> found_;
};

}  // namespace

// What is cut off at zero is mostly a falloff, as in simplex noise, that reaches into nearly every tile.
float chance_of(Guard guard, const IrProgram& program) {
  return program.code[guard.tested].op == Op::at_least ? 0.15F : 0.5F;
}

std::vector<GuardedOperand> find_guarded_operands(const IrProgram& program, const Divergence& divergence) {
  return GuardFinder(program, divergence).run();
}

}  // namespace fragplay::cpu
