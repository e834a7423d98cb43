#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cpu/ir/ops.h"

// The interpreter's intermediate form: what one pixel does, with every call inlined and every vector split up.
//
// It is a flat list. An instruction's index is the name of its value. Control flow has two shapes, which nest:
//
//   begin L ... exit L if c ... end L      an exit jumps forward, to the end of any block around it
//   loop ... repeat                        for ever, until an exit leaves a block around the loop
//
// What differs between paths travels in variables. So does every value that leaves a loop, because the pixels of a
// tile leave at different times.
namespace fragplay::cpu {

using Value = std::uint32_t;
using Label = std::uint32_t;
using VariableId = std::uint32_t;
using Line = std::uint16_t;  // as a module's OpLine has it; 0 if it is not known

// Every program starts with these two constants. An unused operand is kZero.
inline constexpr Value kZero = 0;
inline constexpr Value kTrue = 1;

struct ExitTest {
  Op op = Op::copy;
  bool inverted = false;
  std::uint16_t unused = 0;
};

struct SampleOptions {
  std::array<std::int8_t, 3> offset{};  // in texels
  bool nearest = false;                 // whatever the sampler says
};

// An op, the values that it takes, and what else it needs to know. The functions below make those that have any of the
// last. Of the others:
//
//  pixel_x, pixel_y                 the pixel's centre
//  ddx, ddy, quad_first  value      the differences across the pixel's quad, and the value at its bottom left
//  discard                          gives whether the whole tile is now discarded
//  output                r, g, b, a
class Instr {
 public:
  using Arguments = std::array<Value, 4>;

  Instr(Op operation = Op::constant, const Arguments& arguments = {}) : op(operation), args(arguments) {}

  static Instr constant(std::uint32_t bits) { return {Op::constant, {}, bits}; }
  // `word` counts within DrawInputs.
  static Instr uniform(std::uint32_t word) { return {Op::uniform, {}, word}; }
  // Whether the channel's sampler needs a level.
  static Instr mipmapped(std::uint32_t channel) { return {Op::mipmapped, {}, channel}; }
  static Instr lookup(std::uint32_t table, Value index) { return {Op::lookup, {index}, table}; }
  // At u, v, w or a face, and a level. These two are read through component().
  static Instr sample(std::uint32_t channel, const Arguments& place, SampleOptions options) {
    return {Op::sample, place, channel, std::bit_cast<std::uint32_t>(options)};
  }
  static Instr fetch(std::uint32_t channel, const Arguments& place) { return {Op::fetch, place, channel}; }
  static Instr component(Value texel, std::uint32_t index) { return {Op::component, {texel}, index}; }
  // At x and y, with a value and one to compare the texel with.
  static Instr access(std::uint32_t image, Access kind, const Arguments& arguments) {
    return {Op::access, arguments, image, std::to_underlying(kind)};
  }
  // Shows four values to a debugger: see spirv/notes.h.
  static Instr note(std::uint32_t number, const Arguments& values) { return {Op::note, values, number}; }
  // Sets all its slots to zero.
  static Instr clear(VariableId variable) { return {Op::clear, {}, variable}; }
  // These two reach the slot `first_slot` + `offset`.
  static Instr load(VariableId variable, std::uint32_t first_slot = 0, Value offset = kZero) {
    return {Op::load, {offset}, variable, first_slot};
  }
  static Instr store(VariableId variable, Value value, std::uint32_t first_slot = 0, Value offset = kZero) {
    return {Op::store, {offset, value}, variable, first_slot};
  }
  static Instr begin(Label label) { return {Op::begin, {}, label}; }
  static Instr end(Label label) { return {Op::end, {}, label}; }
  // Its arguments are the operands of the test.
  static Instr exit(Label label, const Arguments& operands, ExitTest test) {
    return {Op::exit, operands, label, std::bit_cast<std::uint32_t>(test)};
  }

  [[nodiscard]] std::span<const Value> operands() const { return std::span(args).first(info(op).arity); }

  // Each of these is only for the ops that are made with it.
  [[nodiscard]] std::uint32_t bits() const { return immediate(0, op == Op::constant); }
  [[nodiscard]] std::uint32_t word() const { return immediate(0, op == Op::uniform); }
  [[nodiscard]] std::uint32_t channel() const { return immediate(0, reads_texture(op) || op == Op::mipmapped); }
  [[nodiscard]] std::uint32_t image() const { return immediate(0, op == Op::access); }
  [[nodiscard]] Access access_kind() const { return static_cast<Access>(immediate(1, op == Op::access)); }
  [[nodiscard]] std::uint32_t note_number() const { return immediate(0, op == Op::note); }
  [[nodiscard]] std::uint32_t table() const { return immediate(0, op == Op::lookup); }
  [[nodiscard]] std::uint32_t component_index() const { return immediate(0, op == Op::component); }
  [[nodiscard]] VariableId variable() const { return immediate(0, accesses_variable(op)); }
  [[nodiscard]] std::uint32_t first_slot() const { return immediate(1, accesses_variable(op)); }
  [[nodiscard]] Label label() const { return immediate(0, has_label(op)); }
  [[nodiscard]] ExitTest test() const { return std::bit_cast<ExitTest>(immediate(1, op == Op::exit)); }
  [[nodiscard]] SampleOptions sample_options() const {
    return std::bit_cast<SampleOptions>(immediate(1, reads_texture(op)));
  }

  // The same kind of access, to another place.
  [[nodiscard]] Instr moved_to(VariableId variable, std::uint32_t first_slot, Value offset) const {
    assert(accesses_variable(op));
    return {op, {offset, args[1]}, variable, first_slot};
  }

  [[nodiscard]] std::size_t hash() const;
  // Whichever lines they come from.
  bool operator==(const Instr& other) const {
    return op == other.op && args == other.args && immediates_ == other.immediates_;
  }

  Op op;
  Line line = 0;
  Arguments args;

 private:
  Instr(Op operation, const Arguments& arguments, std::uint32_t first, std::uint32_t second = 0)
      : op(operation), args(arguments), immediates_{first, second} {}

  [[nodiscard]] std::uint32_t immediate(int index, [[maybe_unused]] bool op_has_it) const {
    assert(op_has_it);
    return immediates_[index];
  }

  std::array<std::uint32_t, 2> immediates_{};
};

struct Variable {
  enum class Kind : std::uint8_t {
    memory,   // any number of slots, accessed in any way
    merged,   // one slot, stored before the exits to `label` and loaded once, after its end
    carried,  // one slot, stored before a loop and before its repeat, and loaded once, at its top
  };
  Kind kind = Kind::memory;
  std::uint32_t slots = 1;
  Label label = 0;
};

struct IrProgram {
  std::vector<Instr> code;
  // The first instructions depend on no pixel, and run once a draw. Tables hold only their values.
  Value prologue_size = 0;
  Label label_count = 0;
  bool keeps_rounding = false;  // as translated: the module has arithmetic that is `precise`
  std::vector<Variable> variables;
  std::vector<std::vector<Value>> tables;

  [[nodiscard]] Value size() const { return static_cast<Value>(code.size()); }
};

// The program with the instructions of `order`, renumbered. The prologue's must come first.
[[nodiscard]] IrProgram reorder(IrProgram program, const std::vector<Value>& order);

// How many operands name each value.
[[nodiscard]] std::vector<std::uint32_t> count_uses(const IrProgram& program);

// How the blocks and loops of a program nest. A construct is named by the index of its `begin` or `loop`; 0 is none.
struct Nesting {
  explicit Nesting(const IrProgram& program);

  // The outermost loop around `inner` that does not also hold `outer`, which comes before it; or 0.
  [[nodiscard]] Value loop_entered_between(Value outer, Value inner) const;

  std::vector<Value> parent;    // for each instruction, the construct around it
  std::vector<Value> loop;      // for each instruction, the loop around it
  std::vector<Value> closer;    // for each construct, its `end` or `repeat`
  std::vector<Value> begin_of;  // for each label
};

}  // namespace fragplay::cpu
