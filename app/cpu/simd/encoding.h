#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cpu/bytecode/variants.h"

// How instructions lie in memory.
//
// An instruction starts with one word, its head: the place of its handler, and for arithmetic the places of its
// operands. Whatever else it needs follows as 32-bit numbers, two to a word. Handlers pass the next few words on in
// registers. So an operand's address is known well before it is needed, and the only loads that compete with the
// operands' are one word for each instruction.
namespace fragplay::cpu {

using CodeWord = std::uint64_t;

// The words that a handler is given. As many must follow the last instruction.
inline constexpr int kLookahead = 4;

// In bytes from a tile's TileState. Masks and scalars lie above it, and registers below it, from the first downwards.
using Offset = std::int32_t;

// Where a handler finds its own operands, all four inputs and outputs are numbers, with this bit set in a scalar's
// offset and 0 for one that is absent.
inline constexpr Offset kScalarTag = 1;
// An exit has two numbers: the offset of its block's mask, with this bit set if the condition is inverted, and its
// target. A target is in words from the instruction's head.
inline constexpr Offset kInvertedTag = 1;

// The bits above these hold the handler's distance from that of `halt`.
inline constexpr int kOperandBits = 40;

constexpr CodeWord head_for_handler(std::int32_t distance) { return static_cast<CodeWord>(distance) << kOperandBits; }

// The bits of a head that name one operand. They reach only the nearest scalars or registers.
struct Field {
  Place place = Place::none;  // none if the operand is not in memory
  int position = 0, width = 0;

  // Of the lowest that it can name, in units of the operand's size.
  [[nodiscard]] constexpr int first() const { return place == Place::vector ? -(1 << width) : 0; }
  [[nodiscard]] constexpr bool reaches(int units) const { return units >= first() && units < first() + (1 << width); }
  [[nodiscard]] constexpr CodeWord holding(int units) const {
    return static_cast<CodeWord>(units - first()) << position;
  }
};

inline constexpr int kOutputField = 3;

// Those of the three inputs, and of the output. A program has more scalars than registers, so they get more bits.
constexpr std::array<Field, 4> fields_of(const Variant& variant) {
  std::array<Field, 4> fields{};
  if (!is_arithmetic(variant.op)) return fields;
  for (int input = 0; input < kOutputField; ++input) {
    if (variant.places[input] != Place::accumulator) fields[input].place = variant.places[input];
  }
  if (variant.sink == Sink::store || variant.sink == Sink::merge) fields[kOutputField].place = Place::vector;
  if (variant.sink == Sink::scalar) fields[kOutputField].place = Place::scalar;

  const auto share_of = [](Place place) { return place == Place::scalar ? 3 : place == Place::vector ? 2 : 0; };
  int shares = 0;
  for (const Field& field : fields) shares += share_of(field.place);
  int position = 0;
  for (Field& field : fields) {
    if (field.place == Place::none) continue;
    constexpr int kWidest = 16;
    field.position = position;
    field.width = std::min(kOperandBits * share_of(field.place) / shares, kWidest);
    position += field.width;
  }
  return fields;
}

}  // namespace fragplay::cpu
