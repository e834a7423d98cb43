#include "cpu/passes/slicer.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fragplay::cpu {
namespace {

// Slices overlap, so all of them together could take time that grows with the program's length squared.
constexpr std::size_t kStepsPerInstruction = 16;

bool opens_construct(Op op) { return op == Op::begin || op == Op::loop; }

}  // namespace

Slicer::Slicer(const IrProgram& program, const Nesting& nesting, const Divergence& divergence)
    : program_(program),
      nesting_(nesting),
      divergence_(divergence),
      owner_(program.size()),
      next_owned_(program.size()),
      uses_(program.size()),
      is_pinned_(program.size()),
      is_claimed_(program.size()),
      steps_left_(kStepsPerInstruction * program.size()) {
  find_owners();
  pin_what_cannot_move();
  for (const Instr& instr : program.code) {
    for (const Value arg : instr.operands()) uses_[owner_[arg]] += instr.op != Op::component;
  }
}

void Slicer::find_owners() {
  std::iota(owner_.begin(), owner_.end(), 0);
  std::vector<Value> construct_of(program_.variables.size());  // that each variable belongs to
  for (Value index = program_.size(); index-- > program_.prologue_size;) {
    const Instr& instr = program_.code[index];
    if (instr.op == Op::component) owner_[index] = instr.args[0];
    if (accesses_variable(instr.op)) {
      const Variable& variable = program_.variables[instr.variable()];
      Value& construct = construct_of[instr.variable()];
      if (instr.op == Op::load && variable.kind == Variable::Kind::merged)
        construct = nesting_.begin_of[variable.label];
      if (instr.op == Op::load && variable.kind == Variable::Kind::carried) construct = nesting_.loop[index];
      Value around = construct;
      while (around != 0 && nesting_.parent[around] != nesting_.parent[index]) around = nesting_.parent[around];
      if (around != 0) owner_[index] = around;
    }
    if (owner_[index] != index) next_owned_[index] = std::exchange(next_owned_[owner_[index]], index);
  }
}

void Slicer::pin_what_cannot_move() {
  // The constructs around `index`, as far as they begin after `outer`.
  const auto pin_around = [&](Value index, Value outer) {
    for (Value around = nesting_.parent[index]; around > outer; around = nesting_.parent[around])
      is_pinned_[around] = true;
  };
  for (Value index = program_.prologue_size; index < program_.size(); ++index) {
    const Instr& instr = program_.code[index];
    is_pinned_[index] = is_pinned_[index] || !(can_move(instr.op) || opens_construct(instr.op));
    if (instr.op == Op::exit) {
      pin_around(index, nesting_.begin_of[instr.label()]);
    } else if (accesses_variable(instr.op)) {
      const Variable& variable = program_.variables[instr.variable()];
      if (variable.kind == Variable::Kind::memory) pin_around(index, 0);
      if (variable.kind == Variable::Kind::merged && owner_[index] == index)
        pin_around(index, nesting_.begin_of[variable.label]);
    } else if (is_pinned_[index] && !ends_run(instr.op)) {
      pin_around(index, 0);
    }
  }
}

Slice Slicer::slice_for(std::span<const Value> operands, Value level) {
  Slice slice;
  level_ = level;
  for (const Value operand : operands) release(operand);
  while (!freed_.empty()) {
    const Value owner = freed_.back();
    freed_.pop_back();
    if (steps_left_ > slice.code.size()) take(owner, slice);
  }
  for (const Value owner : released_) ++uses_[owner];
  released_.clear();
  steps_left_ -= std::min(steps_left_, slice.code.size());
  std::ranges::sort(slice.code);
  return slice;
}

void Slicer::release(Value value) {
  const Value owner = owner_[value];
  if (value < program_.prologue_size || nesting_.parent[value] != level_ || is_pinned_[owner] || is_claimed_[owner])
    return;
  released_.push_back(owner);
  if (--uses_[owner] == 0) freed_.push_back(owner);
}

void Slicer::take(Value owner, Slice& slice) {
  const std::size_t first = slice.code.size();
  const Value last = opens_construct(program_.code[owner].op) ? nesting_.closer[owner] : owner;
  for (Value index = owner; index <= last; ++index) slice.code.push_back(index);
  for (Value owned = next_owned_[owner]; owned != 0; owned = next_owned_[owned]) slice.code.push_back(owned);
  for (const Value index : std::span(slice.code).subspan(first)) {
    const Instr& instr = program_.code[index];
    if (instr.op == Op::component) continue;
    for (const Value arg : instr.operands()) release(arg);
    const float rounds = nesting_.loop[index] >= owner ? kGuessedRounds : 1;
    if (divergence_.values[index]) slice.cost += rounds * static_cast<float>(info(instr.op).cost);
  }
}

void Slicer::claim(const Slice& slice) {
  for (const Value index : slice.code) is_claimed_[index] = true;
}

}  // namespace fragplay::cpu
