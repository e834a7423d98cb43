// One walk over the input, which follows what each variable holds and writes a new program.
//
// Unrolling a loop and flattening a branch are trials: the walk goes ahead, and if the result costs too much it goes
// back and keeps the loop or the branch. So each decision rests on the code as it is after folding.
#include <algorithm>
#include <unordered_map>

#include "cpu/ir/limits.h"
#include "cpu/passes/copier.h"
#include "cpu/passes/passes.h"
#include "cpu/passes/survey.h"

namespace fragplay::cpu {
namespace {

// Costs are in the units of OpInfo::cost. The figures come from timing a sample of real shaders.
constexpr std::size_t kMostUnrolledCost = 2000;
// Work that depends only on a loop's counter is folded, or done once a draw, when the loop is unrolled. That pays for
// more unrolling, up to what can be compiled in a few milliseconds.
constexpr std::size_t kUnrolledCostPerSavedOp = 12;
constexpr std::size_t kMostProfitablyUnrolledCost = 30'000;
constexpr std::size_t kMostUnrolledExits = 24;
// Input instructions walked, for one loop and for all of them.
constexpr std::size_t kMostUnrolledSteps = 200'000;
constexpr std::size_t kUnrollingStepsInAll = 1'000'000;
constexpr std::size_t kUnrollingStepsPerInstruction = 4;
constexpr std::size_t kMostTableEntries = 16'000'000;  // gathered for all run-time reads of arrays
constexpr std::size_t kMostFlattenedCost = 14;
constexpr std::size_t kMostFlattenedCostPerDraw = 2;  // where the whole draw goes one way, a branch is nearly free
constexpr Value kLongestFlattenedInput = 3000;

class Simplifier {
 public:
  Simplifier(const IrProgram& input, Evaluate evaluate, ChannelSet mipmapped, const std::vector<bool>& in_memory)
      : input_(input),
        nesting_(input),
        state_(input, nesting_),
        out_(evaluate),
        mipmapped_(mipmapped),
        copier_(input, out_),
        memory_(allot_memory(in_memory)),
        facts_(survey_blocks(input, nesting_, memory_)),
        blocks_(input.label_count),
        stays_a_loop_(input.size()) {
    walk(0, input.size());
  }

  // Variables that turned out to need memory after all. The result is valid only if there are none.
  [[nodiscard]] const std::vector<VariableId>& misjudged() const { return misjudged_; }
  [[nodiscard]] IrProgram result() && { return std::move(out_).finish(); }

 private:
  // One way of reaching the end of a block.
  struct Edge {
    Value anchor;     // the exit in the output, before which this path's stores go
    Value predicate;  // when flattening: whether a pixel came this way
    VariableState::Changes changes;
  };

  struct Block {
    Label label = 0;
    std::size_t depth = 0;
    std::size_t began = 0, surveyed = 0;       // moments of the variables' history
    std::vector<VariableState::Slot> changed;  // between those two
    Value outer_predicate = kTrue;
    std::vector<Edge> edges;
  };

  struct Trial {
    Builder::Mark output;
    std::size_t state, open_blocks, misjudged, steps;
  };

  MemoryVariables allot_memory(const std::vector<bool>& in_memory) {
    MemoryVariables memory(in_memory.size());
    for (VariableId variable = 0; variable < in_memory.size(); ++variable) {
      if (in_memory[variable]) memory[variable] = out_.add_variable({.slots = input_.variables[variable].slots});
    }
    return memory;
  }

  // Stops early only when a flattening trial has grown too costly.
  void walk(Value first, Value last) {
    for (Value index = first; index < last && !flattening_costs_too_much(); ++index, ++steps_) {
      const Instr& instr = input_.code[index];
      if (instr.op == Op::end) {
        end_block(index);
      } else if (!reachable_) {
        if (instr.op == Op::begin || instr.op == Op::loop) index = nesting_.closer[index];
      } else if (instr.op == Op::begin) {
        if (!flattening_ && try_flattening(index)) {
          index = nesting_.closer[index];
        } else {
          begin_block(instr.subject);
        }
      } else if (instr.op == Op::loop) {
        if (!try_unrolling(index)) keep_loop(index);
        index = nesting_.closer[index];
      } else {
        copier_[index] = rewrite(copier_.renamed(instr));
      }
    }
  }

  Value rewrite(const Instr& instr) {
    switch (instr.op) {
      case Op::exit: take_exit(instr); return kZero;
      case Op::clear:
      case Op::load:
      case Op::store: return memory_[instr.subject] ? access_memory(instr) : access_values(instr);
      case Op::discard:
      case Op::output: return out_.append(instr);
      case Op::mipmapped: return mipmapped_ >> instr.subject & 1 ? kTrue : kZero;
      default: return copier_.copy_pure(instr);
    }
  }

  // Moves a known offset into `detail`, inside the variable. Returns whether the offset is known.
  bool settle_offset(Instr& access) const {
    const auto known = out_.bits(access.args[0]);
    if (!known) return false;
    access.detail = std::min(access.detail + *known, input_.variables[access.subject].slots - 1);
    access.args[0] = kZero;
    return true;
  }

  Value access_memory(Instr access) {
    settle_offset(access);
    access.subject = *memory_[access.subject];
    // A variable is cleared when its function starts, and often again where it is declared.
    if (access.op == Op::clear && out_[out_.size() - 1] == access) return kZero;
    return out_.append(access);
  }

  Value access_values(Instr access) {
    const VariableId variable = access.subject;
    const std::uint32_t slots = input_.variables[variable].slots;
    if (access.op == Op::clear) {
      for (std::uint32_t offset = 0; offset < slots; ++offset) state_.set(state_.slot(variable, offset), kZero);
      steps_ += slots;
      return kZero;
    }
    if (settle_offset(access)) {
      const VariableState::Slot slot = state_.slot(variable, access.detail);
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
        return out_.lookup(out_.add_table(entries), out_.op(Op::iadd, access.args[0], out_.constant(access.detail)));
      }
    }
    misjudged_.push_back(variable);
    return out_.append({.op = Op::load});  // something unknown, so that the walk finds the others too
  }

  void begin_block(Label label) {
    Block& block = blocks_[label];
    block.began = block.surveyed = state_.now();
    block.changed.clear();
    block.depth = open_blocks_.size();
    block.edges.clear();
    open_blocks_.push_back(label);
    if (!flattening_) {
      block.label = out_.begin();
    } else if (!facts_[label].is_left_early) {
      block.outer_predicate = std::exchange(predicate_, kTrue);
    }
  }

  void add_edge(Label label, Value anchor, Value predicate) {
    Block& block = blocks_[label];
    const Value end = nesting_.closer[nesting_.begin_of[label]];
    // History from before the inner blocks began will stand, so a block with many exits reads it only once.
    const std::size_t settled =
        block.depth + 1 < open_blocks_.size() ? blocks_[open_blocks_[block.depth + 1]].began : state_.now();
    state_.add_changed(std::exchange(block.surveyed, settled), settled, end, block.changed);
    std::vector<VariableState::Slot> slots = block.changed;
    state_.add_changed(settled, state_.now(), end, slots);
    // Most of these become copies, unless a trial drops them.
    check_inlined_size((edge_entries_ += slots.size()) / 2);
    Edge& edge = block.edges.emplace_back(Edge{anchor, predicate});
    for (const VariableState::Slot slot : slots) edge.changes.emplace_back(slot, state_.get(slot));
  }

  void take_exit(const Instr& exit) {
    const Value condition = exit.args[0];
    if (condition == kZero) return;
    if (flattening_) {
      add_edge(exit.subject, 0, out_.op(Op::bit_and, predicate_, condition));
      predicate_ = out_.op(Op::and_not, predicate_, condition);
      if (!out_.per_draw(condition)) flattening_->allowance = kMostFlattenedCost;
    } else {
      add_edge(exit.subject, *out_.exit(blocks_[exit.subject].label, condition), kTrue);
    }
    if (condition == kTrue) reachable_ = false;
  }

  void end_block(Value end) {
    const Label label = input_.code[end].subject;
    Block& block = blocks_[label];
    if (reachable_) add_edge(label, out_.size(), predicate_);
    open_blocks_.pop_back();
    state_.go_back(block.began);
    reachable_ = !block.edges.empty();
    if (!flattening_) {
      out_.end(block.label);
    } else if (facts_[label].is_left_early) {
      predicate_ = kZero;
      for (const Edge& edge : block.edges) predicate_ = out_.op(Op::bit_or, predicate_, edge.predicate);
    } else {
      predicate_ = block.outer_predicate;
    }
    merge_edges(block);
  }

  void merge_edges(const Block& block) {
    std::vector<VariableState::Slot> slots;
    for (const Edge& edge : block.edges) {
      for (const auto& change : edge.changes) slots.push_back(change.first);
    }
    sort_and_unique(slots);

    std::vector<std::size_t> cursors(block.edges.size());
    std::vector<Value> incoming(block.edges.size());
    for (const VariableState::Slot slot : slots) {
      for (std::size_t index = 0; index < incoming.size(); ++index) {
        const VariableState::Changes& changes = block.edges[index].changes;
        const bool changed = cursors[index] < changes.size() && changes[cursors[index]].first == slot;
        incoming[index] = changed ? changes[cursors[index]++].second : state_.get(slot);
      }
      state_.set(slot, merge_values(block, incoming));
    }
  }

  Value merge_values(const Block& block, const std::vector<Value>& incoming) {
    Value merged = incoming.back();
    if (std::ranges::count(incoming, merged) == std::ssize(incoming) && !out_.made_in_closed_loop(merged))
      return merged;
    if (flattening_) {
      for (std::size_t index = incoming.size() - 1; index-- > 0;) {
        merged = out_.op(Op::select, block.edges[index].predicate, incoming[index], merged);
      }
      return merged;
    }
    const VariableId variable = out_.add_variable({.kind = Variable::Kind::merged, .label = block.label});
    for (std::size_t index = 0; index < incoming.size(); ++index) {
      out_.store_before(block.edges[index].anchor, variable, incoming[index]);
    }
    return out_.append({.op = Op::load, .subject = variable});
  }

  [[nodiscard]] Trial start_trial() const {
    return {out_.mark(), state_.now(), open_blocks_.size(), misjudged_.size(), steps_};
  }

  void abandon(const Trial& trial) {
    copier_.roll_back(trial.output);
    state_.go_back(trial.state);
    open_blocks_.resize(trial.open_blocks);
    misjudged_.resize(trial.misjudged);
    for (const Label label : open_blocks_) {
      blocks_[label].surveyed = std::min(blocks_[label].surveyed, trial.state);
      std::vector<Edge>& edges = blocks_[label].edges;
      while (!edges.empty() && edges.back().anchor >= trial.output.size) edges.pop_back();
    }
    reachable_ = true;
  }

  [[nodiscard]] bool flattening_costs_too_much() const {
    return flattening_ && out_.cost() > flattening_->cost_before + flattening_->allowance;
  }

  bool try_flattening(Value begin) {
    const Label label = input_.code[begin].subject;
    const Value end = nesting_.closer[begin];
    if (facts_[label].is_left_early || facts_[label].has_effects || end - begin > kLongestFlattenedInput) return false;
    const Trial trial = start_trial();
    flattening_ = {out_.cost(), kMostFlattenedCostPerDraw};
    walk(begin, end + 1);
    const bool worthwhile = !flattening_costs_too_much();
    flattening_.reset();
    predicate_ = kTrue;
    if (!worthwhile) abandon(trial);
    return worthwhile;
  }

  [[nodiscard]] std::size_t edges_of_open_blocks() const {
    std::size_t edges = 0;
    for (const Label label : open_blocks_) edges += blocks_[label].edges.size();
    return edges;
  }

  bool try_unrolling(Value loop) {
    if (stays_a_loop_[loop] || unrolling_steps_ > kUnrollingStepsInAll + kUnrollingStepsPerInstruction * input_.size())
      return false;
    const Trial trial = start_trial();
    const std::size_t earlier_unrolling_steps = unrolling_steps_;
    const std::size_t most_edges = edges_of_open_blocks() + kMostUnrolledExits;
    for (; reachable_; ++steps_) {
      const std::size_t saved = out_.saved() - trial.output.saved;
      const std::size_t allowance =
          std::min(kMostUnrolledCost + kUnrolledCostPerSavedOp * saved, kMostProfitablyUnrolledCost);
      if (out_.cost() > trial.output.cost + allowance || steps_ > trial.steps + kMostUnrolledSteps ||
          edges_of_open_blocks() > most_edges)
        break;
      walk(loop + 1, nesting_.closer[loop]);
    }
    unrolling_steps_ = earlier_unrolling_steps + steps_ - trial.steps;
    if (!reachable_) return true;
    stays_a_loop_[loop] = true;
    abandon(trial);
    return false;
  }

  void keep_loop(Value loop) {
    struct Carried {
      VariableState::Slot slot;
      VariableId variable;
      Value initial, at_top;
    };
    const auto store = [this](const Carried& carried) {
      out_.append({.op = Op::store, .args = {kZero, state_.get(carried.slot)}, .subject = carried.variable});
    };
    std::vector<Carried> all;
    // A loop is met again in the trial of each one around it.
    if (!carried_slots_.contains(loop))
      carried_slots_[loop] = slots_carried_by(loop, input_, nesting_, state_, memory_);
    for (const VariableState::Slot slot : carried_slots_[loop]) {
      all.push_back({slot, out_.add_variable({.kind = Variable::Kind::carried}), state_.get(slot), kZero});
      store(all.back());
    }
    out_.loop();
    for (Carried& carried : all) {
      carried.at_top = out_.append({.op = Op::load, .subject = carried.variable});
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

  struct Flattening {
    std::size_t cost_before, allowance;
  };

  const IrProgram& input_;
  Nesting nesting_;
  VariableState state_;
  Builder out_;
  ChannelSet mipmapped_;
  Copier copier_;
  MemoryVariables memory_;
  std::vector<BlockFacts> facts_;
  std::vector<Block> blocks_;
  std::vector<Label> open_blocks_;
  std::vector<VariableId> misjudged_;
  std::vector<bool> stays_a_loop_;
  std::unordered_map<Value, std::vector<VariableState::Slot>> carried_slots_;
  std::size_t steps_ = 0, unrolling_steps_ = 0, table_entries_ = 0, edge_entries_ = 0;
  bool reachable_ = true;
  std::optional<Flattening> flattening_;
  Value predicate_ = kTrue;  // when flattening: whether a pixel has come this far
};

}  // namespace

IrProgram simplify(const IrProgram& program, Evaluate evaluate, ChannelSet mipmapped) {
  // Unrolling may settle every index of an array, so at first only large ones that are written at run time go to
  // memory.
  constexpr std::uint32_t kLargeArray = 256;
  constexpr int kMostGuesses = 3;
  std::vector<bool> in_memory(program.variables.size());
  for (int guess = 0;; ++guess) {
    for (const Instr& instr : program.code) {
      if ((instr.op != Op::load && instr.op != Op::store) || instr.args[0] == kZero) continue;
      const bool large = instr.op == Op::store && program.variables[instr.subject].slots > kLargeArray;
      if (large || guess == kMostGuesses) in_memory[instr.subject] = true;
    }
    Simplifier simplifier(program, evaluate, mipmapped, in_memory);
    if (simplifier.misjudged().empty()) return std::move(simplifier).result();
    for (const VariableId variable : simplifier.misjudged()) in_memory[variable] = true;
  }
}

}  // namespace fragplay::cpu
