#include "cpu/ir/program.h"

#include <utility>

namespace fragplay::cpu {

std::size_t Instr::hash() const {
  constexpr std::uint64_t kMixer = 0x9e3779b97f4a7c15;
  std::uint64_t hash = (static_cast<std::uint64_t>(op) << 32 | immediates_[0]) * kMixer + immediates_[1];
  for (const Value arg : args) hash = (std::rotl(hash, 23) ^ arg) * kMixer;
  return hash >> 32;
}

IrProgram reorder(IrProgram program, const std::vector<Value>& order) {
  std::vector<Value> renamed(program.size());
  Value prologue_size = 0;
  for (Value index = 0; index < order.size(); ++index) {
    renamed[order[index]] = index;
    if (order[index] < program.prologue_size) prologue_size = index + 1;
  }
  std::vector<Instr> code;
  code.reserve(order.size());
  for (const Value old : order) {
    for (Value& arg : code.emplace_back(program.code[old]).args) arg = renamed[arg];
  }
  for (std::vector<Value>& table : program.tables) {
    for (Value& entry : table) entry = renamed[entry];
  }
  program.code = std::move(code);
  program.prologue_size = prologue_size;
  return program;
}

std::vector<std::uint32_t> count_uses(const IrProgram& program) {
  std::vector<std::uint32_t> uses(program.size());
  for (const Instr& instr : program.code) {
    for (const Value arg : instr.operands()) ++uses[arg];
  }
  return uses;
}

Nesting::Nesting(const IrProgram& program)
    : parent(program.size()), loop(program.size()), closer(program.size()), begin_of(program.label_count) {
  Value open = 0;
  Value open_loop = 0;
  for (Value index = program.prologue_size; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    parent[index] = open;
    loop[index] = open_loop;
    if (instr.op == Op::begin) begin_of[instr.label()] = index;
    if (instr.op == Op::loop) open_loop = index;
    if (instr.op == Op::begin || instr.op == Op::loop) open = index;
    if (instr.op == Op::end || instr.op == Op::repeat) {
      closer[open] = index;
      open_loop = loop[open];
      open = parent[open];
    }
  }
}

Value Nesting::loop_entered_between(Value outer, Value inner) const {
  Value outermost = 0;
  for (Value around = loop[inner]; around > outer; around = loop[around]) outermost = around;
  return outermost;
}

}  // namespace fragplay::cpu
