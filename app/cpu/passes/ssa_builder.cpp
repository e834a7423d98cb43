#include "cpu/passes/ssa_builder.h"

#include <algorithm>

#include "cpu/ir/limits.h"

namespace fragplay::cpu {
namespace {

constexpr std::size_t kMostTableEntries = 16'000'000;  // gathered for all run-time reads of arrays

// Blocks stay blocks. An origin is the place in the output before which that path's stores go.
class Jumps final : public Branching {
 public:
  Jumps(Builder& output, Label label_count) : out_(output), new_labels_(label_count) {}

  Value exit(Label label, Value condition) override { return *out_.exit(new_labels_[label], condition); }
  Value fall_through() override { return out_.size(); }
  void begin(Label label) override { new_labels_[label] = out_.begin(); }
  void end(Label label, std::span<const Value> /*origins*/) override { out_.end(new_labels_[label]); }

  Value merge(Label label, std::span<const Value> origins, std::span<const Value> incoming) override {
    const VariableId variable = out_.add_variable({.kind = Variable::Kind::merged, .label = new_labels_[label]});
    for (std::size_t edge = 0; edge < origins.size(); ++edge)
      out_.store_before(origins[edge], variable, incoming[edge]);
    return out_.append(Instr::load(variable));
  }

 private:
  Builder& out_;
  std::vector<Label> new_labels_;
};

}  // namespace

SsaBuilder::SsaBuilder(const IrProgram& input, Setup setup, const std::vector<bool>& in_memory)
    : input_(input),
      setup_(std::move(setup)),
      nesting_(input),
      state_(input, nesting_),
      out_(setup_.evaluate),
      copier_(input, out_),
      memory_(allot_memory(in_memory)),
      facts_(survey_blocks(input, nesting_, memory_)),
      blocks_(input.label_count),
      jumps_(std::make_unique<Jumps>(out_, input.label_count)),
      branching_(jumps_.get()) {
  walk(0, input.size());
}

MemoryVariables SsaBuilder::allot_memory(const std::vector<bool>& in_memory) {
  MemoryVariables memory(in_memory.size());
  for (VariableId variable = 0; variable < in_memory.size(); ++variable) {
    if (in_memory[variable]) memory[variable] = out_.add_variable({.slots = input_.variables[variable].slots});
  }
  return memory;
}

void SsaBuilder::walk(Value first, Value last) {
  const auto offer = [this](const Transform& transform, Value opener) {
    return transform && branching_ == jumps_.get() && transform(*this, opener);
  };
  for (Value index = first; index < last && !branching_->gives_up(); ++index, ++steps_) {
    const Instr& instr = input_.code[index];
    out_.set_line(instr.line);
    if (instr.op == Op::end) {
      end_block(instr.label());
    } else if (!reachable_) {
      if (instr.op == Op::begin || instr.op == Op::loop) index = closer_of(index);
    } else if (instr.op == Op::begin) {
      if (offer(setup_.transform_block, index)) {
        index = closer_of(index);
      } else {
        begin_block(instr.label());
      }
    } else if (instr.op == Op::loop) {
      if (!offer(setup_.transform_loop, index)) keep_loop(index);
      index = closer_of(index);
    } else {
      copier_[index] = rewrite(copier_.renamed(instr));
    }
  }
}

void SsaBuilder::walk_block(Value begin, Branching& branching) {
  branching_ = &branching;
  walk(begin, closer_of(begin) + 1);
  branching_ = jumps_.get();
}

Value SsaBuilder::rewrite(const Instr& instr) {
  switch (instr.op) {
    case Op::exit: take_exit(instr); return kZero;
    case Op::clear:
    case Op::load:
    case Op::store: return memory_[instr.variable()] ? access_memory(instr) : access_values(instr);
    case Op::access:
    case Op::discard:
    case Op::note:
    case Op::output: return out_.append(instr);
    case Op::mipmapped: return setup_.mipmapped >> instr.channel() & 1 ? kTrue : kZero;
    default: return copier_.copy_pure(instr);
  }
}

// Kept inside the variable.
std::optional<std::uint32_t> SsaBuilder::known_slot(const Instr& access) const {
  const std::optional<std::uint32_t> offset = out_.bits(access.args[0]);
  if (!offset) return std::nullopt;
  return std::min(access.first_slot() + *offset, input_.variables[access.variable()].slots - 1);
}

Value SsaBuilder::access_memory(const Instr& access) {
  const VariableId variable = *memory_[access.variable()];
  const std::optional<std::uint32_t> slot = known_slot(access);
  const Instr moved = access.moved_to(variable, slot.value_or(access.first_slot()), slot ? kZero : access.args[0]);
  // A variable is cleared when its function starts, and often again where it is declared.
  if (moved.op == Op::clear && out_[out_.size() - 1] == moved) return kZero;
  return out_.append(moved);
}

Value SsaBuilder::access_values(const Instr& access) {
  const VariableId variable = access.variable();
  const std::uint32_t slots = input_.variables[variable].slots;
  if (access.op == Op::clear) {
    for (std::uint32_t offset = 0; offset < slots; ++offset) state_.set(state_.slot(variable, offset), kZero);
    steps_ += slots;
    return kZero;
  }
  if (const std::optional<std::uint32_t> offset = known_slot(access)) {
    const VariableState::Slot slot = state_.slot(variable, *offset);
    if (access.op == Op::store) state_.set(slot, access.args[1]);
    return state_.get(slot);
  }
  table_entries_ += slots;
  if (access.op == Op::load && table_entries_ < kMostTableEntries) {
    std::vector<Value> entries(slots);
    for (std::uint32_t offset = 0; offset < slots; ++offset)
      entries[offset] = state_.get(state_.slot(variable, offset));
    steps_ += slots;
    if (std::ranges::all_of(entries, [this](Value entry) { return out_.per_draw(entry); })) {
      return out_.lookup(out_.add_table(entries),
                         out_.op(Op::iadd, access.args[0], out_.constant(access.first_slot())));
    }
  }
  misjudged_.push_back(variable);
  return out_.append({Op::load});  // something unknown, so that the walk finds the others too
}

void SsaBuilder::begin_block(Label label) {
  Block& block = blocks_[label];
  block.began = block.surveyed = state_.now();
  block.depth = open_blocks_.size();
  block.changed.clear();
  block.origins.clear();
  block.changes.clear();
  open_blocks_.push_back(label);
  branching_->begin(label);
}

void SsaBuilder::add_edge(Label label, Value origin) {
  Block& block = blocks_[label];
  const Value end = nesting_.closer[nesting_.begin_of[label]];
  // History from before the inner blocks began will stand, so a block with many exits reads it only once.
  const std::size_t settled =
      block.depth + 1 < open_blocks_.size() ? blocks_[open_blocks_[block.depth + 1]].began : state_.now();
  state_.add_changed(std::exchange(block.surveyed, settled), settled, end, block.changed);
  std::vector<VariableState::Slot> slots = block.changed;
  state_.add_changed(settled, state_.now(), end, slots);
  // Most of these become copies, unless they are rolled back.
  check_inlined_size((edge_entries_ += slots.size()) / 2);
  block.origins.push_back(origin);
  VariableState::Changes& changes = block.changes.emplace_back();
  for (const VariableState::Slot slot : slots) changes.emplace_back(slot, state_.get(slot));
}

void SsaBuilder::take_exit(const Instr& exit) {
  const Value condition = exit.args[0];
  if (condition == kZero) return;
  add_edge(exit.label(), branching_->exit(exit.label(), condition));
  if (condition == kTrue) reachable_ = false;
}

void SsaBuilder::end_block(Label label) {
  const Block& block = blocks_[label];
  if (reachable_) add_edge(label, branching_->fall_through());
  open_blocks_.pop_back();
  state_.go_back(block.began);
  reachable_ = !block.origins.empty();
  branching_->end(label, block.origins);
  merge_edges(label);
}

void SsaBuilder::merge_edges(Label label) {
  const Block& block = blocks_[label];
  std::vector<VariableState::Slot> slots;
  for (const VariableState::Changes& changes : block.changes) {
    for (const auto& [slot, value] : changes) slots.push_back(slot);
  }
  sort_and_unique(slots);

  std::vector<std::size_t> cursors(block.origins.size());
  std::vector<Value> incoming(block.origins.size());
  for (const VariableState::Slot slot : slots) {
    for (std::size_t edge = 0; edge < incoming.size(); ++edge) {
      const VariableState::Changes& changes = block.changes[edge];
      const bool changed = cursors[edge] < changes.size() && changes[cursors[edge]].first == slot;
      incoming[edge] = changed ? changes[cursors[edge]++].second : state_.get(slot);
    }
    const Value last = incoming.back();
    const bool needs_no_merge =
        std::ranges::count(incoming, last) == std::ssize(incoming) && !out_.made_in_closed_loop(last);
    state_.set(slot, needs_no_merge ? last : branching_->merge(label, block.origins, incoming));
  }
}

void SsaBuilder::keep_loop(Value loop) {
  struct Carried {
    VariableState::Slot slot;
    VariableId variable;
    Value initial, at_top;
  };
  const auto store = [this](const Carried& carried) {
    out_.append(Instr::store(carried.variable, state_.get(carried.slot)));
  };
  std::vector<Carried> all;
  // A loop is met again in the trial of each one around it.
  if (!carried_slots_.contains(loop)) carried_slots_[loop] = slots_carried_by(loop, input_, nesting_, state_, memory_);
  for (const VariableState::Slot slot : carried_slots_[loop]) {
    all.push_back({slot, out_.add_variable({.kind = Variable::Kind::carried}), state_.get(slot), kZero});
    store(all.back());
  }
  out_.loop();
  for (Carried& carried : all) {
    carried.at_top = out_.append(Instr::load(carried.variable));
    state_.set(carried.slot, carried.at_top);
  }
  walk(loop + 1, nesting_.closer[loop]);
  for (const Carried& carried : all) {
    const Value last = state_.get(carried.slot);
    if (reachable_ && last != carried.at_top && last != carried.initial) store(carried);
  }
  out_.repeat();
  reachable_ = false;
}

SsaBuilder::Checkpoint SsaBuilder::checkpoint() const {
  return {out_.mark(), state_.now(), open_blocks_.size(), misjudged_.size()};
}

void SsaBuilder::roll_back(const Checkpoint& checkpoint) {
  copier_.roll_back(checkpoint.output);
  state_.go_back(checkpoint.state);
  open_blocks_.resize(checkpoint.open_blocks);
  misjudged_.resize(checkpoint.misjudged);
  // The blocks that are still open are written as jumps, so their origins are places in the output.
  for (const Label label : open_blocks_) {
    Block& block = blocks_[label];
    block.surveyed = std::min(block.surveyed, checkpoint.state);
    while (!block.origins.empty() && block.origins.back() >= checkpoint.output.size) block.origins.pop_back();
    block.changes.resize(block.origins.size());
  }
  reachable_ = true;
}

std::size_t SsaBuilder::open_exits() const {
  std::size_t exits = 0;
  for (const Label label : open_blocks_) exits += blocks_[label].origins.size();
  return exits;
}

IrProgram build_ssa(const IrProgram& program, const SsaBuilder::Setup& setup) {
  // Unrolling may settle every index of an array, so at first only large ones that are written at run time go to
  // memory.
  constexpr std::uint32_t kLargeArray = 256;
  constexpr int kMostGuesses = 3;
  std::vector<bool> in_memory(program.variables.size());
  for (int guess = 0;; ++guess) {
    for (const Instr& instr : program.code) {
      if ((instr.op != Op::load && instr.op != Op::store) || instr.args[0] == kZero) continue;
      const bool large = instr.op == Op::store && program.variables[instr.variable()].slots > kLargeArray;
      if (large || guess == kMostGuesses) in_memory[instr.variable()] = true;
    }
    SsaBuilder ssa(program, setup, in_memory);
    if (ssa.misjudged().empty()) return std::move(ssa).result();
    for (const VariableId variable : ssa.misjudged()) in_memory[variable] = true;
  }
}

}  // namespace fragplay::cpu
