#include "cpu/assembler.h"

#include <bit>
#include <stdexcept>

namespace fragplay::cpu {
namespace {

bool computes_something(const Step& step) {
  return has_result(step.op) && step.sink != Sink::leave && step.sink != Sink::jump;
}

class Assembler {
 public:
  Assembler(const Bytecode& bytecode, const Machine& machine)
      : bytecode_(bytecode), machine_(machine), layout_(bytecode, machine) {}

  Assembly run(AssemblyOptions options) && {
    for (std::uint32_t index = 0; index < bytecode_.steps.size(); ++index) {
      const Step& step = bytecode_.steps[index];
      out_.starts.push_back(out_.code.size());
      if (options.watch == Watch::lines && step.starts_line) append({Opcode::mark}, 0, {step.line});
      const bool is_note = step.op == Opcode::note;
      if (!is_note && (options.gates || (step.op != Opcode::gate && step.op != Opcode::unpack))) append_step(step);
      const bool is_watched =
          is_note ? options.watch == Watch::notes : options.watch == Watch::results && computes_something(step);
      if (is_watched) append({Opcode::probe}, 0, {index});
    }
    for (const Jump& jump : jumps_) {
      const auto distance = static_cast<std::uint32_t>(out_.starts[jump.step] - jump.head);
      out_.code[jump.head + 1 + jump.number / 2] |= CodeWord{distance} << jump.number % 2 * 32;
    }
    out_.code.resize(out_.code.size() + kLookahead);
    return std::move(out_);
  }

 private:
  using Numbers = std::vector<std::uint32_t>;

  struct Jump {
    std::size_t head, number;  // where its target is to be written
    std::uint32_t step;
  };

  void append(const Variant& variant, CodeWord operands, const Numbers& numbers) {
    if (!has_handler(variant)) {
      throw std::logic_error("the interpreter has no handler for a form of " + std::string(info(variant.op).name));
    }
    out_.code.push_back(machine_.head_for(variant.key()) | operands);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      if (index % 2 == 0) out_.code.push_back(0);
      out_.code.back() |= CodeWord{numbers[index]} << index % 2 * 32;
    }
  }

  void append_move(Place place, Offset from, Offset to) {
    append({Opcode::move, {place}}, 0, {static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)});
  }

  void append_step(const Step& step) {
    const std::array<Field, 4> fields = fields_of(step.variant());
    CodeWord operands = 0;
    bool moves_output = false;
    for (int index = 0; index <= kOutputField; ++index) {
      const Field& field = fields[index];
      if (field.place == Place::none) continue;
      const Offset size = layout_.size_of(field.place);
      Offset offset = layout_.offset_of(index == kOutputField ? step.outputs[0] : step.inputs[index]);
      if (!field.reaches(offset / size)) {
        const Offset stand_in = layout_.stand_in_for(field.place, index);
        moves_output = index == kOutputField;
        if (!moves_output || step.sink == Sink::merge) append_move(field.place, offset, stand_in);
        offset = stand_in;
      }
      operands |= field.holding(offset / size);
    }

    Numbers numbers = numbers_of(step);
    if (step.has_target()) {
      jumps_.push_back({out_.code.size(), numbers.size(), step.target});
      numbers.push_back(0);
    }
    append(step.variant(), operands, numbers);
    if (moves_output) {
      const Operand& output = step.outputs[0];
      append_move(output.place, layout_.stand_in_for(output.place, kOutputField), layout_.offset_of(output));
    }
  }

  // All but the target, which comes last.
  [[nodiscard]] Numbers numbers_of(const Step& step) const {
    Numbers numbers;
    if (step.sink == Sink::leave || step.sink == Sink::jump || step.op == Opcode::end) {
      numbers.push_back(TileLayout::mask_at(step.mask) | (step.inverted ? kInvertedTag : 0));
    }
    if (is_arithmetic(step.op)) return numbers;

    add_operands(step.op, step.inputs, numbers);
    if (step.op != Opcode::output) add_operands(step.op, step.outputs, numbers);
    if (reads_texture(step.op)) {
      numbers.insert(numbers.end(), {step.channel, std::bit_cast<std::uint32_t>(step.sample_options)});
    } else if (step.op == Opcode::access) {
      numbers.insert(numbers.end(), {step.channel, static_cast<std::uint32_t>(step.access)});
    } else if (step.op == Opcode::gate) {
      const Gate& gate = bytecode_.gates[step.gate];
      const float most_active = gate.most_active * static_cast<float>(kTileRows * machine_.lanes - 1);
      numbers.insert(numbers.end(), {step.gate, gate.period, static_cast<std::uint32_t>(most_active)});
    } else if (step.outputs[1].place != Place::none) {
      numbers.push_back(step.length);
    } else if (step.op == Opcode::unpack) {
      numbers.push_back(step.gate);
    }
    return numbers;
  }

  void add_operands(Opcode op, const std::array<Operand, 4>& operands, Numbers& numbers) const {
    for (const Operand& operand : operands) {
      const bool in_memory = operand.place == Place::vector || operand.place == Place::scalar;
      const Offset tag = finds_own_operands(op) && operand.place == Place::scalar ? kScalarTag : 0;
      if (in_memory || finds_own_operands(op)) numbers.push_back(in_memory ? layout_.offset_of(operand) | tag : 0);
    }
  }

  const Bytecode& bytecode_;
  const Machine& machine_;
  TileLayout layout_;
  Assembly out_;
  std::vector<Jump> jumps_;
};

}  // namespace

Assembly assemble(const Bytecode& bytecode, const Machine& machine, AssemblyOptions options) {
  return Assembler(bytecode, machine).run(options);
}

}  // namespace fragplay::cpu
