// Everything starts as uniform, and divergence spreads until nothing changes.
//
// An exit is divergent if its condition is, or if it lies in a divergent block inside its target: then only some of
// the pixels that entered the target reach it. Pixels that leave for a block further out never arrive, so they do not
// count. That is why the counter of a loop with a divergent `break` stays a scalar.
#include <algorithm>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {

Divergence::Divergence(const IrProgram& program)
    : values(program.size()), variables(program.variables.size()), labels(program.label_count) {
  const Nesting nesting(program);
  bool changed = true;
  const auto spread = [&changed](std::vector<bool>::reference flag, bool divergent) {
    if (divergent && !flag) flag = changed = true;
  };
  std::vector<Value> divergent_block(program.size());  // for each construct, the innermost one that is or holds it
  while (changed) {
    changed = false;
    for (Value index = program.prologue_size; index < program.size(); ++index) {
      const Instr& instr = program.code[index];
      const bool from_operands = std::ranges::any_of(instr.operands(), [this](Value arg) { return values[arg]; });
      const Value around = divergent_block[nesting.parent[index]];
      switch (instr.op) {
        case Op::begin: divergent_block[index] = labels[instr.subject] ? index : around; break;
        case Op::loop: divergent_block[index] = around; break;
        case Op::exit:
          values[index] = from_operands;
          spread(labels[instr.subject], from_operands || around > nesting.begin_of[instr.subject]);
          break;
        case Op::clear:
        case Op::load:
        case Op::store: {
          const Variable& variable = program.variables[instr.subject];
          spread(variables[instr.subject], from_operands || variable.kind == Variable::Kind::memory ||
                                               (variable.kind == Variable::Kind::merged && labels[variable.label]));
          values[index] = variables[instr.subject];
          break;
        }
        case Op::pixel_x:
        case Op::pixel_y:
        case Op::ddx:
        case Op::quad_first:
        case Op::ddy:
        case Op::output: values[index] = true; break;
        default: values[index] = from_operands;
      }
    }
  }
}

}  // namespace fragplay::cpu
