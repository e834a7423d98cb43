#include <algorithm>
#include <bit>

#include "cpu/passes/gains.h"
#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

// The same with one rounding less, where there is such an op.
Op contracted(Op op) {
  switch (op) {
    case Op::mul_add: return Op::fma;
    case Op::mul_sub_from: return Op::fnma;
    case Op::lerp: return Op::near_lerp;
    default: return op;
  }
}

class Fuser {
 public:
  explicit Fuser(IrProgram& program)
      : program_(program), code_(program.code), divergence_(program), nesting_(program), uses_(count_uses(program)) {}

  void run() {
    for (Value index = program_.prologue_size; index < program_.size(); ++index) {
      if (code_[index].op == Op::exit) {
        skip_empty_branch(index);
        absorb_test(index);
      } else if (is_arithmetic(code_[index].op) && divergence_.values[index]) {
        while (std::ranges::any_of(kFusions, [&](const Fusion& fusion) { return absorb(fusion, index); })) {
        }
      }
    }
  }

 private:
  static void rewrite(Instr& old, Instr made) {
    made.line = old.line;
    old = made;
  }

  // "Unless c, skip the exit to L" becomes "if c, exit to L".
  void skip_empty_branch(Value index) {
    if (index + 2 >= program_.size()) return;
    Instr& skip = code_[index];
    Instr& exit = code_[index + 1];
    const Instr& end = code_[index + 2];
    if (exit.op != Op::exit || exit.args[0] != kTrue || end.op != Op::end || end.label() != skip.label()) return;
    const ExitTest test = skip.test();
    rewrite(skip, Instr::exit(exit.label(), skip.args, {test.op, !test.inverted}));
    exit = Instr::exit(end.label(), exit.args, exit.test());  // It now leads nowhere, and will be cleaned up.
  }

  void absorb_test(Value index) {
    Instr& exit = code_[index];
    const Value condition = exit.args[0];
    const Instr& comparison = code_[condition];
    if (condition < program_.prologue_size || !has(comparison.op, kTest)) return;
    rewrite(exit, Instr::exit(exit.label(), comparison.args, {comparison.op, exit.test().inverted}));
    for (const Value arg : comparison.operands()) uses_[arg] += uses_[condition] > 1;
  }

  bool absorb(const Fusion& fusion, Value index) {
    Instr outer = code_[index];
    if (outer.op != fusion.outer) return false;
    const auto fits = [&](Value value) {
      return code_[value].op == fusion.inner && uses_[value] == 1 && divergence_.values[value] &&
             nesting_.loop[value] == nesting_.loop[index];
    };
    // Of two that fit, the later one is taken, so that a sum stays one chain through the accumulator.
    if (has(outer.op, kCommutes) && fusion.position < 2) {
      const Value other = outer.args[1 - fusion.position];
      if (fits(other) && (!fits(outer.args[fusion.position]) || other > outer.args[fusion.position])) {
        std::swap(outer.args[0], outer.args[1]);
      }
    }
    if (!fits(outer.args[fusion.position])) return false;

    Instr fused = code_[outer.args[fusion.position]];
    int count = info(fusion.inner).arity;
    for (int position = 0; position < info(outer.op).arity; ++position) {
      if (position != fusion.position) fused.args[count++] = outer.args[position];
    }
    fused.op = fusion.fused;
    code_[index] = fused;
    return true;
  }

  IrProgram& program_;
  std::vector<Instr>& code_;
  Divergence divergence_;
  Nesting nesting_;
  std::vector<std::uint32_t> uses_;
};

}  // namespace

IrProgram fuse(IrProgram program, Rounding rounding) {
  const std::vector<float> gains = find_gains(program);
  Fuser(program).run();
  if (rounding == Rounding::as_written) return program;
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    if (gains[index] == 0) program.code[index].op = contracted(program.code[index].op);
  }
  return program;
}

}  // namespace fragplay::cpu
