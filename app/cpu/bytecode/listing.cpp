#include <fmt/format.h>

#include <cstddef>

#include "cpu/bytecode/bytecode.h"
#include "cpu/ir/draw_inputs.h"
#include "cpu/ir/print.h"

namespace fragplay::cpu {
namespace {

struct NamedWords {
  std::string_view name;
  std::size_t offset;
};

constexpr NamedWords kInputNames[] = {
    {"iResolution", offsetof(Uniforms, resolution)},
    {"iTime", offsetof(Uniforms, time)},
    {"iMouse", offsetof(Uniforms, mouse)},
    {"iDate", offsetof(Uniforms, date)},
    {"iTimeDelta", offsetof(Uniforms, time_delta)},
    {"iFrameRate", offsetof(Uniforms, frame_rate)},
    {"iFrame", offsetof(Uniforms, frame)},
    {"iSampleRate", offsetof(Uniforms, sample_rate)},
    {"coord_scale", offsetof(Uniforms, coord_scale)},
    {"coord_offset", offsetof(Uniforms, coord_offset)},
    {"uniforms", offsetof(Uniforms, hover)},
    {"channels", offsetof(Uniforms, channels)},
    {"parameters", offsetof(Uniforms, parameters)},
    {"texture_sizes", offsetof(DrawInputs, extents)},
    {"", sizeof(DrawInputs)},
};

constexpr std::string_view kAccessNames[] = {"atomic_load", "atomic_exchange", "atomic_compare_exchange",
                                             "atomic_add",  "atomic_min",      "atomic_max",
                                             "atomic_and",  "atomic_or",       "atomic_xor"};

std::string input_name(std::size_t offset) {
  const NamedWords* named = kInputNames;
  while (named[1].offset <= offset) ++named;
  if (named[1].offset == named->offset + 4) return std::string(named->name);
  return fmt::format("{}[{}]", named->name, (offset - named->offset) / 4);
}

std::string name_of(const Bytecode& bytecode, const Operand& operand) {
  if (operand.place == Place::none) return "_";
  if (operand.place == Place::accumulator) return "acc";
  if (operand.place == Place::vector) return fmt::format("v{}", operand.index);
  constexpr std::size_t kInputWords = sizeof(DrawInputs) / 4;
  if (operand.index < kInputWords) return input_name(4 * std::size_t{operand.index});
  if (bytecode.is_constant[operand.index]) return describe_bits(bytecode.scalars[operand.index]);
  return fmt::format("s{}", operand.index - kInputWords);
}

std::string list_of(const Bytecode& bytecode, std::span<const Operand> operands) {
  std::string text;
  for (const Operand& operand : operands) text += (text.empty() ? "" : ", ") + name_of(bytecode, operand);
  return text;
}

std::string expression_of(const Bytecode& bytecode, const Step& step) {
  const std::string_view name = info(step.op).name;
  std::string inputs =
      list_of(bytecode, std::span(step.inputs).first(step.op == Opcode::exit ? 0 : info(step.op).arity));
  if (reads_texture(step.op)) return fmt::format("{} iChannel{}, {}", name, step.channel, inputs);
  if (step.op == Opcode::access)
    return fmt::format("{} image{}, {}", kAccessNames[std::to_underlying(step.access)], step.channel, inputs);
  if (step.op == Opcode::copy) return inputs;
  std::string text(name);
  if (step.outputs[1].place != Place::none) {
    text += fmt::format(" {}[{}]{}", name_of(bytecode, step.outputs[1]), step.length, inputs.empty() ? "" : ",");
  }
  return inputs.empty() ? text : text + " " + inputs;
}

}  // namespace

std::string describe(const Bytecode& bytecode, std::size_t index) {
  const Step& step = bytecode.steps[index];
  const std::string expression = expression_of(bytecode, step);
  const std::string condition = step.op == Opcode::exit ? "" : (step.inverted ? " unless " : " if ") + expression;
  if (step.sink == Sink::jump) return fmt::format("jump to {}{}", step.target, condition);
  if (step.sink == Sink::leave)
    return fmt::format("wait in m{}{}; when none go on, to {}", step.mask, condition, step.target);
  if (step.op == Opcode::gate) {
    const Gate& gate = bytecode.gates[step.gate];
    return fmt::format("gate until {}, for tiles up to {:.0f}% active{}", gate.block_end, 100 * gate.most_active,
                       gate.period > 1 ? fmt::format(", every {} rounds", gate.period) : "");
  }
  if (step.op == Opcode::end) return fmt::format("rejoin m{}", step.mask);
  if (step.op == Opcode::repeat) return fmt::format("repeat from {}", step.target);
  if (reads_texture(step.op)) return list_of(bytecode, step.outputs) + " = " + expression;
  if (step.sink == Sink::keep) return has_result(step.op) ? "acc = " + expression : expression;
  return name_of(bytecode, step.outputs[0]) + (step.sink == Sink::merge ? " ?= " : " = ") + expression;
}

std::string listing_of(const Bytecode& bytecode) {
  std::string text = fmt::format("; {} instructions a draw, {} a tile, {} registers\n", bytecode.tile_entry,
                                 bytecode.steps.size() - bytecode.tile_entry, bytecode.registers);
  for (std::size_t index = 0; index < bytecode.steps.size(); ++index) {
    if (index == 0) text += "draw:\n";
    if (index == bytecode.tile_entry) text += "tile:\n";
    text += fmt::format("{:5}  {}\n", index, describe(bytecode, index));
  }
  return text;
}

}  // namespace fragplay::cpu
