#include "cpu/executable.h"

#include <cstring>
#include <stdexcept>

#include "cpu/aligned_memory.h"

namespace fragplay::cpu {
namespace {

// Each of a patch's tiles needs memory of its own to stop at a gate.
constexpr std::size_t kMostGatedMemory = std::size_t{256} << 10;

bool computes_something(const Step& step) {
  return (is_pure(step.op) || step.op == Op::load) && step.sink != Sink::leave && step.sink != Sink::jump;
}

}  // namespace

Executable::Executable(const Bytecode& bytecode, const Machine& machine, bool probed)
    : machine_(machine),
      register_bytes_(sizeof(float) * kTileRows * machine.lanes),
      scalars_at_(kMasksAt + sizeof(Pixels) * bytecode.masks),
      registers_at_(round_up(scalars_at_ + sizeof(std::uint32_t) * bytecode.scalars.size(), AlignedMemory::kAlignment)),
      memory_size_(registers_at_ + register_bytes_ * bytecode.registers),
      reads_idle_pixels_(bytecode.reads_idle_pixels),
      first_scalars_(bytecode.scalars) {
  link(bytecode, probed);
}

std::uint32_t Executable::offset_of(const Operand& operand) const {
  return operand.place == Place::scalar ? scalars_at_ + sizeof(std::uint32_t) * operand.index
                                        : registers_at_ + register_bytes_ * operand.index;
}

// All but the jump target, which comes last.
std::vector<std::uint32_t> Executable::words_of(const Bytecode& bytecode, const Step& step) const {
  std::vector<std::uint32_t> words;
  const auto add_operands = [&](const std::array<Operand, 4>& operands) {
    for (const Operand& operand : operands) {
      const bool in_memory = operand.place == Place::vector || operand.place == Place::scalar;
      if (finds_own_operands(step.op)) {
        words.push_back(!in_memory ? 0 : offset_of(operand) | (operand.place == Place::scalar ? kScalarTag : 0));
      } else if (in_memory) {
        words.push_back(offset_of(operand));
      }
    }
  };
  add_operands(step.inputs);
  if (step.op != Op::output) add_operands(step.outputs);
  if (reads_texture(step.op)) {
    words.push_back(step.subject);
    words.push_back(step.detail);
  } else if (step.op == Op::gate) {
    const Gate& gate = bytecode.gates[step.subject];
    const auto most_active =
        static_cast<std::uint32_t>(gate.most_active * static_cast<float>(kTileRows * machine_.lanes - 1));
    words.insert(words.end(), {step.subject, gate.period, most_active});
  } else if (step.outputs[1].place != Place::none || step.op == Op::checkout) {
    words.push_back(step.subject);
  }
  if (step.has_target() && is_arithmetic(step.op)) words.push_back(step.detail ? ~0U : 0);
  if (step.sink == Sink::leave || step.op == Op::end) words.push_back(kMasksAt + sizeof(Pixels) * step.subject);
  return words;
}

void Executable::append(const Variant& variant, const std::vector<std::uint32_t>& words) {
  const AnyHandler handler = machine_.handler_for(variant.key());
  if (!handler)
    throw std::logic_error("the interpreter has no handler for a form of " + std::string(info(variant.op).name));
  const auto* const address = reinterpret_cast<const std::byte*>(&handler);
  code_.insert(code_.end(), address, address + sizeof handler);
  const auto rest = std::as_bytes(std::span(words));
  code_.insert(code_.end(), rest.begin(), rest.end());
}

void Executable::link(const Bytecode& bytecode, bool probed) {
  const bool gated = !probed && memory_size_ <= kMostGatedMemory;
  std::vector<std::size_t> starts;
  std::vector<std::pair<std::uint32_t, std::size_t>> jumps;  // a step, and where its target goes
  for (std::uint32_t index = 0; index < bytecode.steps.size(); ++index) {
    const Step& step = bytecode.steps[index];
    std::vector<std::uint32_t> words = words_of(bytecode, step);
    if (step.has_target()) words.push_back(0);
    starts.push_back(code_.size());
    if (!gated && (step.op == Op::gate || step.op == Op::checkout)) continue;
    append(step.variant(), words);
    if (step.has_target()) jumps.emplace_back(index, code_.size() - sizeof(std::uint32_t));
    if (probed && computes_something(step)) append({Op::probe}, {index});
  }
  for (const auto& [index, place] : jumps) {
    const auto distance = static_cast<std::int32_t>(starts[bytecode.steps[index].target] - starts[index]);
    std::memcpy(&code_[place], &distance, sizeof distance);
  }
  tile_entry_ = starts[bytecode.tile_entry];
  if (gated) link_gates(bytecode, starts);
}

void Executable::link_gates(const Bytecode& bytecode, const std::vector<std::size_t>& starts) {
  for (const Gate& gate : bytecode.gates) {
    LinkedGate linked{.past_gate = &code_[starts[gate.step + 1]],
                      .block_end = &code_[starts[gate.block_end]],
                      .mask = bytecode.steps[gate.block_end].subject,
                      .checkout = bytecode.steps[gate.block_end + 1].subject};
    for (const Operand& operand : gate.read) {
      (operand.place == Place::scalar ? linked.scalars_in : linked.registers_in).push_back(offset_of(operand));
    }
    for (const Operand& operand : gate.written) {
      (operand.place == Place::scalar ? linked.scalars_out : linked.registers_out).push_back(offset_of(operand));
    }
    gates_.push_back(std::move(linked));
  }
}

std::uint32_t Executable::value_of(const Operand& operand, const TileState& state, int pixel) const {
  const auto* place = reinterpret_cast<const std::uint8_t*>(state.accumulator.data());
  if (operand.place != Place::accumulator) place = reinterpret_cast<const std::uint8_t*>(&state) + offset_of(operand);
  std::uint32_t bits = 0;
  std::memcpy(&bits, place + (operand.place == Place::scalar ? 0 : pixel * sizeof bits), sizeof bits);
  return bits;
}

}  // namespace fragplay::cpu
