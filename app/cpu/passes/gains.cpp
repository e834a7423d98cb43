#include "cpu/passes/gains.h"

#include <algorithm>
#include <cmath>

namespace fragplay::cpu {
namespace {

bool keeps_whole_numbers(Op op) {
  return is_linear(op) || op == Op::abs || op == Op::min || op == Op::max || op == Op::at_most || op == Op::at_least ||
         op == Op::select;
}

}  // namespace

std::vector<float> find_gains(const IrProgram& program) {
  std::vector<float> gains(program.size());
  for (Value index = program.size(); index-- > program.prologue_size;) {
    const Instr& instr = program.code[index];
    float& gain = gains[index];
    if (is_sine(instr.op) && gain < kHashGain) gain = 0;
    float passed_on = keeps_whole_numbers(instr.op) || is_sine(instr.op) ? gain : 0;
    if (instr.op == Op::mul && gain > 0 && instr.args[1] < program.prologue_size) {
      passed_on *= std::max(std::abs(number_of(program.code[instr.args[1]]).value_or(kHashGain)), 1.0F);
    }
    if (has(instr.op, kSteps)) passed_on = std::max(gain, 1.0F);
    for (const Value arg : instr.operands()) gains[arg] = std::max(gains[arg], passed_on);
  }
  return gains;
}

}  // namespace fragplay::cpu
