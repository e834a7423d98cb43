#include <algorithm>
#include <bit>

#include "cpu/ir/builder.h"
#include "cpu/passes/passes.h"

namespace fragplay::cpu {
namespace {

bool keeps_whole_numbers(Op op) {
  return op == Op::add || op == Op::sub || op == Op::mul || op == Op::div || op == Op::neg || op == Op::abs ||
         op == Op::min || op == Op::max || op == Op::at_most || op == Op::at_least || op == Op::select;
}

// The values whose last bit can matter: floor(41. / 41.) must be 1, and a hash must not depend on its surroundings.
std::vector<bool> find_sensitive(const IrProgram& program) {
  std::vector<bool> sensitive(program.size());
  for (Value index = program.size(); index-- > 0;) {
    const Instr& instr = program.code[index];
    const bool passes_on = keeps_whole_numbers(instr.op) || instr.op == Op::sin || instr.op == Op::cos;
    if (!has(instr.op, kSteps) && !(sensitive[index] && passes_on)) continue;
    for (const Value arg : instr.operands()) sensitive[arg] = true;
  }
  return sensitive;
}

class Relaxer {
 public:
  Relaxer(const IrProgram& input, Evaluate evaluate)
      : input_(input),
        divergence_(input),
        sensitive_(find_sensitive(input)),
        uses_(count_uses(input)),
        divisions_by_(input.size()),
        renamed_(input.size()),
        out_(evaluate) {
    for (Value index = 0; index < input.size(); ++index) {
      if (input.code[index].op == Op::div && !sensitive_[index]) ++divisions_by_[input.code[index].args[1]];
    }
  }

  IrProgram run() && {
    for (const Variable& variable : input_.variables) out_.add_variable(variable);
    labels_.resize(input_.label_count);
    tables_.resize(input_.tables.size());
    for (Value index = 0; index < input_.size(); ++index) renamed_[index] = rewrite(index);
    IrProgram result = std::move(out_).finish();
    result.label_count += 1;  // for the variables of blocks that are gone
    for (Variable& variable : result.variables) {
      if (variable.kind == Variable::Kind::merged)
        variable.label = labels_[variable.label].value_or(result.label_count - 1);
    }
    return result;
  }

 private:
  Value rewrite(Value index) {
    Instr instr = input_.code[index];
    for (Value& arg : instr.args) arg = renamed_[arg];
    const auto [a, b, c, d] = instr.args;
    switch (instr.op) {
      case Op::begin: labels_[instr.subject] = out_.begin(); return kZero;
      case Op::end: out_.end(*labels_[instr.subject]); return kZero;
      case Op::loop: out_.loop(); return kZero;
      case Op::repeat: out_.repeat(); return kZero;
      case Op::exit:
        out_.exit(*labels_[instr.subject],
                  std::bit_cast<ExitTest>(instr.detail).inverted ? out_.op(Op::bit_not, a) : a);
        return kZero;
      case Op::lookup: return out_.lookup(renamed_table(instr.subject), a);
      default: break;
    }
    if (!is_pure(instr.op)) return out_.append(instr);
    if (!is_arithmetic(instr.op)) return out_.pure(instr);
    if (divergence_.values[index] && !sensitive_[index]) {
      if (instr.op == Op::div) return divide(input_.code[index], a, b);
      if (instr.op == Op::mul) return multiply(input_.code[index].args[0], a, b);
    }
    return out_.op(instr.op, a, b, c);
  }

  std::uint32_t renamed_table(std::uint32_t table) {
    if (!tables_[table]) {
      std::vector<Value> entries = input_.tables[table];
      for (Value& entry : entries) entry = renamed_[entry];
      tables_[table] = out_.add_table(entries);
    }
    return *tables_[table];
  }

  Value divide(const Instr& division, Value dividend, Value divisor) {
    const Value old_divisor = division.args[1];
    if (out_[divisor].op == Op::sqrt && divisions_by_[old_divisor] == uses_[old_divisor]) {
      return out_.op(Op::mul, dividend, out_.op(Op::rsqrt, out_[divisor].args[0]));
    }
    if (divergence_.values[old_divisor] && divisions_by_[old_divisor] < 2) return out_.op(Op::div, dividend, divisor);
    return multiply(division.args[0], dividend, out_.op(Op::div, out_.real(1), divisor));
  }

  // (x * u) * v becomes x * (u * v), where u and v are the same for the whole draw.
  Value multiply(Value old_a, Value a, Value b) {
    const Instr inner = out_[a];
    if (inner.op == Op::mul && uses_[old_a] == 1 && out_.per_draw(b) && out_.per_draw(inner.args[1])) {
      return out_.op(Op::mul, inner.args[0], out_.op(Op::mul, inner.args[1], b));
    }
    return out_.op(Op::mul, a, b);
  }

  const IrProgram& input_;
  Divergence divergence_;
  std::vector<bool> sensitive_;
  std::vector<std::uint32_t> uses_, divisions_by_;
  std::vector<Value> renamed_;
  std::vector<std::optional<Label>> labels_;
  std::vector<std::optional<std::uint32_t>> tables_;
  Builder out_;
};

}  // namespace

IrProgram relax_rounding(const IrProgram& program, Evaluate evaluate) { return Relaxer(program, evaluate).run(); }

}  // namespace fragplay::cpu
