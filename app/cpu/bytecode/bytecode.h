#pragma once

#include <string>
#include <vector>

#include "cpu/bytecode/variants.h"
#include "cpu/ir/program.h"

// What a tile does, in the same form for every SIMD target.
//
// A mask says which pixels are active, and is never empty. Arithmetic ignores it: only merges, stores to arrays and the
// output are masked. Pixels that take a divergent exit wait in their block's own mask, and rejoin at its `end`. When no
// pixel is left, control goes straight to the next such `end`.
namespace fragplay::cpu {

struct Operand {
  Place place = Place::none;
  std::uint32_t index = 0;
};

struct Step {
  Opcode op = Opcode::halt;
  Sink sink = Sink::keep;
  std::array<Operand, 4> inputs{};
  std::array<Operand, 4> outputs{};  // for lookup, load, store and clear: where the table or array starts
  std::uint32_t length = 0;          // of that
  std::uint32_t channel = 0;         // for sample and fetch; for access, the image; for a note, its number
  SampleOptions sample_options;
  Access access = Access::load;
  std::uint32_t mask = 0;    // of the block that is left or ended
  bool inverted = false;     // the block is left unless the condition holds
  std::uint32_t target = 0;  // a step: where a jump goes, or where to go when no pixel is left
  std::uint32_t gate = 0;    // for a gate, its index; for unpack, a number that no other has
  Line line = 0;
  bool starts_line = false;  // for a profile: the step that ran before it may have been of another line

  [[nodiscard]] Variant variant() const {
    if (finds_own_operands(op)) return {op, {}, sink};
    return {op, {inputs[0].place, inputs[1].place, inputs[2].place}, sink};
  }
  [[nodiscard]] bool has_target() const {
    return sink == Sink::leave || sink == Sink::jump || op == Opcode::end || op == Opcode::repeat;
  }
};

// See GatePlan. In a loop, the input of a `gate` step counts the rounds.
struct Gate {
  std::uint32_t step = 0;
  std::uint32_t block_end = 0;  // an `unpack` step follows it
  std::uint32_t period = 0;
  float most_active = 0;
  std::vector<Operand> read, written;
};

struct Bytecode {
  std::vector<Step> steps;
  std::uint32_t tile_entry = 0;        // the steps before it run once a draw
  std::vector<std::uint32_t> scalars;  // their first values; DrawInputs comes first
  std::vector<bool> is_constant;       // for each scalar
  std::vector<Gate> gates;
  std::uint32_t registers = 0;
  std::uint32_t masks = 0;
  bool reads_idle_pixels = false;  // through derivatives
};

// Takes an optimised program.
[[nodiscard]] Bytecode generate_bytecode(const IrProgram& program);

[[nodiscard]] std::string describe(const Bytecode& bytecode, std::size_t index);
[[nodiscard]] std::string listing_of(const Bytecode& bytecode);

}  // namespace fragplay::cpu
