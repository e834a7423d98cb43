#pragma once

#include <array>
#include <cstdint>
#include <span>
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

// Every program starts with these two constants. An unused operand is kZero.
inline constexpr Value kZero = 0;
inline constexpr Value kTrue = 1;

//  op          operands                  subject         detail
//  constant                              its bits
//  uniform                               word of DrawInputs
//  mipmapped                             channel                          whether its sampler needs a level
//  lookup      index                     table
//  quad_first  value                                                       that of the quad's bottom left pixel
//  sample      u, v, w or face, level    channel         SampleOptions    read through `component`
//  fetch       x, y, z, level            channel
//  component   sample or fetch           0 to 3
//  clear                                 variable                         sets all its slots to zero
//  load        offset                    variable        more offset
//  store       offset, value             variable        more offset
//  discard                                                                whether the whole tile is now discarded
//  output      r, g, b, a
//  begin, end                            label
//  exit        operands of the test      label           ExitTest
struct Instr {
  Op op = Op::constant;
  std::array<Value, 4> args{};
  std::uint32_t subject = 0;
  std::uint32_t detail = 0;

  [[nodiscard]] std::span<const Value> operands() const { return std::span(args).first(info(op).arity); }
  bool operator==(const Instr&) const = default;
};

struct ExitTest {
  Op op = Op::copy;
  bool inverted = false;
  std::uint16_t unused = 0;
};

struct SampleOptions {
  std::array<std::int8_t, 3> offset{};  // in texels
  bool nearest = false;                 // whatever the sampler says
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
