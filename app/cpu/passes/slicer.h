#pragma once

#include <span>
#include <vector>

#include "cpu/passes/passes.h"

namespace fragplay::cpu {

// What is computed only for the sake of some uses, and so can move to just before them.
struct Slice {
  std::vector<Value> code;  // in order
  float cost = 0;           // in the units of OpInfo::cost
};

// Finds slices within one block or loop. What lies a level further in goes into a slice whole, or not at all.
class Slicer {
 public:
  Slicer(const IrProgram& program, const Nesting& nesting, const Divergence& divergence);

  // Of one use of each of `operands`, by instructions directly within `level`.
  [[nodiscard]] Slice slice_for(std::span<const Value> operands, Value level);

  // Keeps a value, or a slice, out of all later ones.
  void pin(Value value) { is_pinned_[owner_[value]] = true; }
  void claim(const Slice& slice);
  [[nodiscard]] bool is_claimed(Value value) const { return is_claimed_[value]; }

 private:
  void find_owners();
  void pin_what_cannot_move();
  void release(Value value);
  void take(Value owner, Slice& slice);

  const IrProgram& program_;
  const Nesting& nesting_;
  const Divergence& divergence_;
  // An instruction moves with its owner: itself; or the texture read, block or loop whose results it hands on or whose
  // variables it sets up.
  std::vector<Value> owner_;
  std::vector<Value> next_owned_;    // a chain from each owner
  std::vector<std::uint32_t> uses_;  // of all that an owner has
  std::vector<bool> is_pinned_, is_claimed_;

  Value level_ = 0;
  std::vector<Value> released_, freed_;  // for the slice at hand
  std::size_t steps_left_;
};

}  // namespace fragplay::cpu
