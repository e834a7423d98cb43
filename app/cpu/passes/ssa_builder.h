#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "cpu/ir/draw_inputs.h"
#include "cpu/passes/copier.h"
#include "cpu/passes/survey.h"

namespace fragplay::cpu {

// How the paths through a block are written. Each way of reaching its end is known by one value, its origin.
class Branching {
 public:
  Branching() = default;
  Branching(const Branching&) = delete;
  Branching& operator=(const Branching&) = delete;
  virtual ~Branching() = default;

  // These two return origins. All labels are the input's.
  [[nodiscard]] virtual Value exit(Label label, Value condition) = 0;
  [[nodiscard]] virtual Value fall_through() = 0;

  virtual void begin(Label label) = 0;
  virtual void end(Label label, std::span<const Value> origins) = 0;
  // After the end: one value that is incoming[n] for the pixels that came from origins[n].
  [[nodiscard]] virtual Value merge(Label label, std::span<const Value> origins, std::span<const Value> incoming) = 0;
  // Whether the walk is to stop where it is.
  [[nodiscard]] virtual bool gives_up() const { return false; }
};

// SSA construction. One walk over the input follows what each variable holds, and writes a new program with values in
// their place, in which constants are folded and constant branches are followed.
class SsaBuilder {
 public:
  // Is offered the `begin` of a block, or a `loop`, and returns whether it has written all of that in a way of its own.
  using Transform = std::function<bool(SsaBuilder& ssa, Value opener)>;
  struct Setup {
    Evaluate evaluate = nullptr;
    ChannelSet mipmapped = 0;
    Transform transform_block, transform_loop;  // may be empty
  };

  // The variables that are `in_memory` stay variables.
  SsaBuilder(const IrProgram& input, Setup setup, const std::vector<bool>& in_memory);

  // Those that turned out to need memory after all. The result is valid only if there are none.
  [[nodiscard]] const std::vector<VariableId>& misjudged() const { return misjudged_; }
  [[nodiscard]] IrProgram result() && { return std::move(out_).finish(); }

  // The rest is for a Transform, which goes ahead, and rolls back if the result costs too much. So its decision rests
  // on the code as it is after folding.
  struct Checkpoint {
    Builder::Mark output;
    std::size_t state, open_blocks, misjudged;
  };
  [[nodiscard]] Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

  // Writes the input from `first` up to `last`.
  void walk(Value first, Value last);
  // Writes a whole block, and those within it, with another kind of branching. It must hold no loop.
  void walk_block(Value begin, Branching& branching);

  [[nodiscard]] const IrProgram& input() const { return input_; }
  [[nodiscard]] Value closer_of(Value opener) const { return nesting_.closer[opener]; }
  [[nodiscard]] const BlockFacts& facts_of(Label label) const { return facts_[label]; }
  [[nodiscard]] Builder& output() { return out_; }
  // Whether any path leads to where the walk is.
  [[nodiscard]] bool reachable() const { return reachable_; }
  // How many lead out of the blocks around it.
  [[nodiscard]] std::size_t open_exits() const;
  // The work done so far, in instructions walked. Rolling back does not undo it.
  [[nodiscard]] std::size_t steps() const { return steps_; }

 private:
  struct Block {
    std::size_t depth = 0;
    std::size_t began = 0, surveyed = 0;       // moments of the variables' history
    std::vector<VariableState::Slot> changed;  // between those two
    // For each way of reaching its end.
    std::vector<Value> origins;
    std::vector<VariableState::Changes> changes;
  };

  [[nodiscard]] MemoryVariables allot_memory(const std::vector<bool>& in_memory);
  [[nodiscard]] Value rewrite(const Instr& instr);
  [[nodiscard]] std::optional<std::uint32_t> known_slot(const Instr& access) const;
  [[nodiscard]] Value access_memory(const Instr& access);
  [[nodiscard]] Value access_values(const Instr& access);
  void begin_block(Label label);
  void add_edge(Label label, Value origin);
  void take_exit(const Instr& exit);
  void end_block(Label label);
  void merge_edges(Label label);
  void keep_loop(Value loop);

  const IrProgram& input_;
  Setup setup_;
  Nesting nesting_;
  VariableState state_;
  Builder out_;
  Copier copier_;
  MemoryVariables memory_;
  std::vector<BlockFacts> facts_;
  std::vector<Block> blocks_;
  std::unique_ptr<Branching> jumps_;
  Branching* branching_;
  std::vector<Label> open_blocks_;
  std::vector<VariableId> misjudged_;
  std::unordered_map<Value, std::vector<VariableState::Slot>> carried_slots_;
  std::size_t steps_ = 0, table_entries_ = 0, edge_entries_ = 0;
  bool reachable_ = true;
};

// Finds out which variables need memory, and builds the program. Each attempt has its own copy of `setup`.
[[nodiscard]] IrProgram build_ssa(const IrProgram& program, const SsaBuilder::Setup& setup);

}  // namespace fragplay::cpu
