#include "cpu/ir/print.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace fragplay::cpu {
namespace {

std::string operands_text(const IrProgram& program, std::span<const Value> operands) {
  std::string text;
  for (const Value value : operands) {
    const bool is_constant = value < program.size() && program.code[value].op == Op::constant;
    text += text.empty() ? " " : ", ";
    text += is_constant ? describe_bits(program.code[value].bits()) : fmt::format("%{}", value);
  }
  return text;
}

std::string instruction_text(const IrProgram& program, const Instr& instr) {
  const std::string_view name = info(instr.op).name;
  const std::string operands = operands_text(program, instr.operands());
  if (instr.op == Op::exit) {
    const ExitTest test = instr.test();
    return fmt::format("exit L{} {}{}{}", instr.label(), test.inverted ? "unless" : "if",
                       test.op == Op::copy ? "" : fmt::format(" {}", info(test.op).name),
                       operands_text(program, instr.operands().first(info(test.op).arity)));
  }
  if (instr.op == Op::begin || instr.op == Op::end) return fmt::format("{} L{}", name, instr.label());
  if (accesses_variable(instr.op))
    return fmt::format("{} var{}[{}]{}", name, instr.variable(), instr.first_slot(), operands);
  const auto numbered = [&](std::uint32_t number) { return fmt::format("{}[{}]{}", name, number, operands); };
  if (reads_texture(instr.op) || instr.op == Op::mipmapped) return numbered(instr.channel());
  if (instr.op == Op::uniform) return numbered(instr.word());
  if (instr.op == Op::lookup) return numbered(instr.table());
  if (instr.op == Op::component) return numbered(instr.component_index());
  return fmt::format("{}{}", name, operands);
}

}  // namespace

std::string describe_bits(std::uint32_t bits) {
  const auto number = std::bit_cast<float>(bits);
  if (bits == 0 || std::isnormal(number) || std::isinf(number)) return fmt::format("{}", number);
  return fmt::format("#{}", static_cast<std::int32_t>(bits));
}

std::string print(const IrProgram& program) {
  std::string text = "draw:\n";
  int depth = 1;
  for (Value index = 0; index < program.size(); ++index) {
    const Instr& instr = program.code[index];
    if (index == program.prologue_size) text += "pixel:\n";
    if (instr.op == Op::constant) continue;
    if (instr.op == Op::end || instr.op == Op::repeat) depth = std::max(depth - 1, 0);
    text.append(2 * static_cast<std::size_t>(depth), ' ');
    if (has_value(instr.op)) text += fmt::format("%{} = ", index);
    text += instruction_text(program, instr) + '\n';
    if (instr.op == Op::begin || instr.op == Op::loop) ++depth;
  }
  return text;
}

}  // namespace fragplay::cpu
