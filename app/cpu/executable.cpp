#include "cpu/executable.h"

#include <cstring>
#include <stdexcept>

namespace fragplay::cpu {
namespace {

constexpr std::size_t kMasksAt = sizeof(TileState);

bool computes_something(const Step& step) {
  return (is_pure(step.op) || step.op == Op::load) && step.sink != Sink::leave && step.sink != Sink::jump;
}

}  // namespace

Executable::Executable(const Bytecode& bytecode, const Machine& machine, int workers, bool probed)
    : machine_(machine),
      register_bytes_(sizeof(float) * kTileRows * machine.lanes),
      scalars_at_(kMasksAt + sizeof(MaskBits) * bytecode.masks),
      registers_at_(round_up(scalars_at_ + sizeof(std::uint32_t) * bytecode.scalars.size(), AlignedMemory::kAlignment)),
      reads_idle_pixels_(bytecode.reads_idle_pixels) {
  link(bytecode, probed);
  for (int worker = 0; worker < workers; ++worker) {
    const AlignedMemory& memory = memories_.emplace_back(registers_at_ + register_bytes_ * bytecode.registers);
    std::memcpy(memory.data() + scalars_at_, bytecode.scalars.data(), sizeof(std::uint32_t) * bytecode.scalars.size());
  }
}

std::uint32_t Executable::offset_of(const Operand& operand) const {
  return operand.place == Place::scalar ? scalars_at_ + sizeof(std::uint32_t) * operand.index
                                        : registers_at_ + register_bytes_ * operand.index;
}

// All but the jump target, which comes last.
std::vector<std::uint32_t> Executable::words_of(const Step& step) const {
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
  } else if (step.outputs[1].place != Place::none) {
    words.push_back(step.subject);
  }
  if (step.has_target() && is_arithmetic(step.op)) words.push_back(step.detail ? ~0U : 0);
  if (step.sink == Sink::leave || step.op == Op::end) words.push_back(kMasksAt + sizeof(MaskBits) * step.subject);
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
  std::vector<std::size_t> starts;
  std::vector<std::pair<std::uint32_t, std::size_t>> jumps;  // a step, and where its target goes
  for (std::uint32_t index = 0; index < bytecode.steps.size(); ++index) {
    const Step& step = bytecode.steps[index];
    std::vector<std::uint32_t> words = words_of(step);
    if (step.has_target()) words.push_back(0);
    starts.push_back(code_.size());
    append(step.variant(), words);
    if (step.has_target()) jumps.emplace_back(index, code_.size() - sizeof(std::uint32_t));
    if (probed && computes_something(step)) append({Op::probe}, {index});
  }
  for (const auto& [index, place] : jumps) {
    const auto distance = static_cast<std::int32_t>(starts[bytecode.steps[index].target] - starts[index]);
    std::memcpy(&code_[place], &distance, sizeof distance);
  }
  tile_entry_ = starts[bytecode.tile_entry];
}

void Executable::prepare(int worker, const TileState& setting, const DrawInputs& inputs) {
  std::uint8_t* const memory = memories_[worker].data();
  std::memset(memory + kMasksAt, 0, scalars_at_ - kMasksAt);  // a cancelled draw leaves pixels waiting
  std::memcpy(memory + scalars_at_, &inputs, sizeof inputs);
  machine_.run_prologue(*new (memory) TileState(setting), code_.data());
}

void Executable::draw_strip(int worker, const Strip& strip, const std::atomic<bool>& cancelled) {
  const AlignedMemory& memory = memories_[worker];
  // What idle pixels hold must not depend on which strip this worker happened to draw before.
  if (reads_idle_pixels_) std::memset(memory.data() + registers_at_, 0, memory.size() - registers_at_);
  machine_.draw_strip(*reinterpret_cast<TileState*>(memory.data()), code_.data() + tile_entry_, strip, cancelled);
}

std::uint32_t Executable::value_of(const Operand& operand, const TileState& state, int pixel) const {
  const auto* place = reinterpret_cast<const std::uint8_t*>(state.accumulator.data());
  if (operand.place != Place::accumulator) place = reinterpret_cast<const std::uint8_t*>(&state) + offset_of(operand);
  std::uint32_t bits = 0;
  std::memcpy(&bits, place + (operand.place == Place::scalar ? 0 : pixel * sizeof bits), sizeof bits);
  return bits;
}

}  // namespace fragplay::cpu
