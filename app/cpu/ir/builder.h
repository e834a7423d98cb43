#pragma once

#include <bit>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cpu/ir/program.h"

namespace fragplay::cpu {

// Writes a program, folding and sharing values as they arrive.
class Builder {
 public:
  explicit Builder(Evaluate evaluate);

  Value constant(std::uint32_t bits) { return pure(Instr::constant(bits)); }
  Value real(float number) { return constant(std::bit_cast<std::uint32_t>(number)); }
  // An arithmetic op, or something simpler that is equal to it.
  Value op(Op op, Value a, Value b = kZero, Value c = kZero);
  // Reuses an equal instruction if every path here has computed it.
  Value pure(const Instr& instr);
  Value append(const Instr& instr);
  // Adds a store that will stand just before the instruction `anchor`.
  void store_before(Value anchor, VariableId variable, Value value);

  // That of the instructions from here on.
  void set_line(Line line) { line_ = line; }
  [[nodiscard]] Line line() const { return line_; }

  VariableId add_variable(const Variable& variable);
  // The entries must be per-draw values.
  std::uint32_t add_table(const std::vector<Value>& entries);
  Value lookup(std::uint32_t table, Value index);

  Label begin();
  // Returns the instruction, or nothing if the condition is known to be false.
  std::optional<Value> exit(Label label, Value condition = kTrue);
  void end(Label label);
  void loop();
  void repeat();

  [[nodiscard]] const Instr& operator[](Value value) const { return program_.code[value]; }
  [[nodiscard]] Value size() const { return program_.size(); }
  [[nodiscard]] std::optional<std::uint32_t> bits(Value value) const;
  [[nodiscard]] std::optional<float> number(Value value) const;
  // Whether the value is the same for every pixel, wherever it is computed.
  [[nodiscard]] bool per_draw(Value value) const { return facts_[value].per_draw; }
  [[nodiscard]] bool made_in_closed_loop(Value value) const { return facts_[value].loop_depth > open_loops_.size(); }
  [[nodiscard]] std::size_t loop_depth() const { return open_loops_.size(); }
  // The sum of the costs of all that is not per-draw.
  [[nodiscard]] std::size_t cost() const { return cost_; }
  // How many operations were folded, or are per-draw.
  [[nodiscard]] std::size_t saved() const { return saved_; }

  // A point to go back to. All blocks and loops opened after it may still be open.
  struct Mark {
    Value size;
    std::size_t cost, saved, tables, variables, open_blocks, open_loops;
    Label labels;
  };
  [[nodiscard]] Mark mark() const;
  void roll_back(const Mark& mark);

  [[nodiscard]] IrProgram finish() &&;

 private:
  struct Facts {
    bool per_draw = false;
    bool reusable = false;
    std::uint16_t loop_depth = 0;
  };

  Value& bucket_of(const Instr& instr);
  void grow_buckets();
  void forget_from(Value first);

  Evaluate evaluate_;
  IrProgram program_;
  std::vector<Facts> facts_;
  std::vector<Value> buckets_;  // an open hash table; entries that a roll-back has outdated just fail to match
  std::size_t filled_buckets_ = 0;
  std::unordered_map<std::size_t, std::uint32_t> table_by_hash_;  // outdated entries fail to match here too
  std::vector<Value> scoped_;      // reusable values that some later path will not have computed
  std::vector<Value> first_exit_;  // for each label; 0 before it has one
  std::vector<Label> open_blocks_;
  std::vector<Value> open_loops_;
  std::vector<std::pair<Value, Value>> anchored_;  // anchor, store
  std::size_t cost_ = 0, saved_ = 0;
  Line line_ = 0;
};

}  // namespace fragplay::cpu
