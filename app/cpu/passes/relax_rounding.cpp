#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "cpu/ir/expression.h"
#include "cpu/passes/copier.h"
#include "cpu/passes/gains.h"
#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

// Every link of a chain of factors and terms is gathered in its turn, so the work would grow with its length squared.
constexpr int kLongestChain = 12;

// The same result, but faster: each of the short instructions has all eight rows in flight at once.
Real split_power(Real base, Real exponent) {
  return exponent.equals(0.0F).choose(base.with(0.0F), base.apply(Op::log2) * exponent).apply(Op::exp2);
}

class Relaxer {
 public:
  Relaxer(const IrProgram& input, Evaluate evaluate)
      : input_(input),
        divergence_(input),
        gains_(find_gains(input)),
        uses_(count_uses(input)),
        divisions_by_(input.size()),
        labels_(input.label_count),
        out_(evaluate),
        copier_(input, out_) {
    for (Value index = 0; index < input.size(); ++index) {
      if (input.code[index].op == Op::div && may_relax(index)) ++divisions_by_[input.code[index].args[1]];
    }
  }

  IrProgram run() && {
    for (const Variable& variable : input_.variables) out_.add_variable(variable);
    for (Value index = 0; index < input_.size(); ++index) copier_[index] = rewrite(index);
    IrProgram result = std::move(out_).finish();
    const Label of_vanished_block = result.label_count++;
    for (Variable& variable : result.variables) {
      if (variable.kind == Variable::Kind::merged) variable.label = labels_[variable.label].value_or(of_vanished_block);
    }
    return result;
  }

 private:
  // base * scale + offset, where scale and offset are the same for the whole tile.
  struct Affine {
    Value base;  // in the input
    Real scale, offset;
    int products = 0, sums = 0;
  };

  [[nodiscard]] bool may_relax(Value index) const {
    const Instr& instr = input_.code[index];
    if (!divergence_.values[index]) return false;
    if (gains_[index] == 0) return true;
    // Nobody can count on exact multiples of a divisor such as 1.7.
    const float divisor = instr.op == Op::div ? number_of(input_.code[instr.args[1]]).value_or(0) : 0;
    return gains_[index] < kHashGain && divisor * 256 != std::round(divisor * 256);
  }

  Value rewrite(Value index) {
    out_.set_line(input_.code[index].line);
    const Instr instr = copier_.renamed(input_.code[index]);
    switch (instr.op) {
      case Op::begin: labels_[instr.label()] = out_.begin(); return kZero;
      case Op::end: out_.end(*labels_[instr.label()]); return kZero;
      case Op::loop: out_.loop(); return kZero;
      case Op::repeat: out_.repeat(); return kZero;
      case Op::exit: out_.exit(*labels_[instr.label()], instr.args[0]); return kZero;
      default: break;
    }
    if (!is_pure(instr.op)) return out_.append(instr);
    if (instr.op == Op::pow) return split_power(Real(out_, instr.args[0]), Real(out_, instr.args[1])).value();
    const std::optional<Real> relaxed = may_relax(index) ? relax(index) : std::nullopt;
    return relaxed ? relaxed->value() : copier_.copy_pure(instr);
  }

  Real copy_of(Value old) { return {out_, copier_[old]}; }

  std::optional<Real> relax(Value index) {
    const Instr& instr = input_.code[index];
    if (instr.op == Op::sqrt) return copy_of(instr.args[0]).apply(Op::near_sqrt);
    if (instr.op == Op::rsqrt) return copy_of(instr.args[0]).apply(Op::near_rsqrt);
    if (is_sine(instr.op)) return wave(instr);
    if (instr.op == Op::div && divergence_.values[instr.args[1]]) return divide_by_varying(instr);

    Affine chain{index, Real(out_, out_.real(1)), Real(out_, kZero)};
    while ((chain.base == index || uses_[chain.base] == 1) && extend(chain)) {
    }
    if (instr.op != Op::div && chain.products < 2 && chain.sums < 2) return std::nullopt;
    return copy_of(chain.base) * chain.scale + chain.offset;
  }

  // Takes in the instruction that computes the base, if that only scales or shifts something.
  bool extend(Affine& chain) {
    const Instr& instr = input_.code[chain.base];
    if (!may_relax(chain.base) || !is_linear(instr.op) || chain.products + chain.sums == kLongestChain) return false;
    const bool first_varies = divergence_.values[instr.args[0]];
    const Value other = instr.args[first_varies ? 1 : 0];
    if (divergence_.values[other] || (instr.op == Op::div && !first_varies)) return false;
    if (instr.op == Op::add || instr.op == Op::sub) {
      chain.scale = kept_finite(chain.scale);
      const Real term = copy_of(other) * chain.scale;
      chain.offset = instr.op == Op::sub && first_varies ? chain.offset - term : chain.offset + term;
      if (instr.op == Op::sub && !first_varies) chain.scale = -chain.scale;
      ++chain.sums;
    } else {
      chain.scale = instr.op == Op::neg ? -chain.scale : chain.scale.apply(instr.op, copy_of(other));
      ++chain.products;
    }
    chain.base = instr.args[first_varies ? 0 : 1];
    return true;
  }

  // (x - edge) / 0 has the sign of its dividend, as in a smoothstep of no width; x * inf - edge * inf would be NaN. A
  // scale that changes within a draw is left, since the test would cost every tile its time.
  Real kept_finite(Real scale) {
    constexpr float kHuge = 1e30F;
    if (!out_.per_draw(scale.value())) return scale;
    const Real bounded = scale.apply(Op::min, scale.with(kHuge)).apply(Op::max, scale.with(-kHuge));
    return scale.abs().equals(std::numeric_limits<float>::infinity()).choose(bounded, scale);
  }

  Real wave(const Instr& sine) {
    constexpr float kTurnsPerRadian = 0.5F * std::numbers::inv_pi_v<float>;
    Affine turns{sine.args[0], Real(out_, out_.real(kTurnsPerRadian)),
                 Real(out_, out_.real(sine.op == Op::sin ? -0.25F : 0))};
    // A shared argument is likely to serve a sine and a cosine.
    while (uses_[turns.base] <= 2 && extend(turns)) {
    }
    return {out_, out_.op(Op::wave, copier_[turns.base], turns.scale.value(), turns.offset.value())};
  }

  std::optional<Real> divide_by_varying(const Instr& division) {
    const Value divisor = division.args[1];
    if (input_.code[divisor].op == Op::sqrt && divisions_by_[divisor] == uses_[divisor]) {
      return copy_of(division.args[0]) * copy_of(input_.code[divisor].args[0]).apply(Op::near_rsqrt);
    }
    if (divisions_by_[divisor] < 2) return std::nullopt;
    return copy_of(division.args[0]) * (1.0F / copy_of(divisor));
  }

  const IrProgram& input_;
  Divergence divergence_;
  std::vector<float> gains_;
  std::vector<std::uint32_t> uses_, divisions_by_;
  std::vector<std::optional<Label>> labels_;
  Builder out_;
  Copier copier_;
};

}  // namespace

IrProgram relax_rounding(const IrProgram& program, Evaluate evaluate) { return Relaxer(program, evaluate).run(); }

}  // namespace fragplay::cpu
