#pragma once

#include <array>
#include <cstdint>

#include "cpu/bytecode/opcodes.h"

// A handler is specialised on its op, on where each operand is, and on what becomes of the result.
namespace fragplay::cpu {

enum class Place : std::uint8_t {
  none,
  accumulator,  // the result of the last vector instruction, still in the CPU's registers
  vector,       // a register of the interpreter: one value for each pixel of the tile, in memory
  scalar,
};

enum class Sink : std::uint8_t {
  keep,    // in the accumulator only
  store,   // there, and in a register
  merge,   // there, and in a register for the active pixels
  leave,   // a condition: the active pixels that meet it wait at the end of a block
  scalar,  // in a scalar
  jump,    // a scalar condition for a real jump
};

struct Variant {
  Opcode op = Opcode::copy;
  std::array<Place, 3> places{};
  Sink sink = Sink::keep;

  static constexpr std::uint32_t kKeysPerOp = 512;

  [[nodiscard]] constexpr std::uint32_t key() const {
    auto key = static_cast<std::uint32_t>(op);
    for (const Place place : places) key = key * 4 + static_cast<std::uint32_t>(place);
    return key * 8 + static_cast<std::uint32_t>(sink);
  }

  static constexpr Variant from_key(std::uint32_t key) {
    const auto place = [key](int shift) { return static_cast<Place>(key >> shift & 3); };
    return {static_cast<Opcode>(key / kKeysPerOp), {place(7), place(5), place(3)}, static_cast<Sink>(key & 7)};
  }

  [[nodiscard]] constexpr int count(Place place, int among = 3) const {
    int found = 0;
    for (int index = 0; index < among; ++index) found += places[index] == place;
    return found;
  }
};

// Instructions that take long enough find out for themselves where their operands are.
constexpr bool finds_own_operands(Opcode op) {
  return reads_texture(op) || op == Opcode::output || op == Opcode::access;
}

constexpr bool has_arithmetic_handler(const Variant& variant) {
  const auto& [op, places, sink] = variant;
  const int arity = info(op).arity;
  if (variant.count(Place::none, arity) != 0 || variant.count(Place::none) != 3 - arity) return false;
  const bool all_scalar = variant.count(Place::scalar) == arity;
  if (sink == Sink::scalar) return all_scalar;
  if (sink == Sink::jump) return all_scalar && has(op, kTest);
  if (variant.count(Place::accumulator) > 1 || (has(op, kCommutes) && places[0] > places[1])) return false;
  if (sink == Sink::leave) return has(op, kTest);
  if (op == Opcode::copy) return sink != Sink::keep || places[0] != Place::accumulator;

  if (sink == Sink::merge || variant.count(Place::scalar, info(op).varying_within) == info(op).varying_within)
    return false;
  if (has(op, kUniformSecond) && places[1] != Place::scalar) return false;
  if (has(op, kUniformThird) && places[2] != Place::scalar) return false;
  const Place first_varying = places[0] != Place::scalar ? places[0] : places[1];
  return has(op, kHot) || (sink == Sink::keep && first_varying == Place::accumulator);
}

// Where there is none, a `copy` before or after the instruction makes up for it.
constexpr bool has_handler(const Variant& variant) {
  if (variant.sink > Sink::jump) return false;
  if (is_arithmetic(variant.op)) return has_arithmetic_handler(variant);
  const auto is = [&](Sink sink, Place first = Place::none, Place second = Place::none) {
    return variant.sink == sink && variant.places[0] == first && variant.places[1] == second &&
           variant.places[2] == Place::none;
  };
  switch (variant.op) {
    case Opcode::pixel_x:
    case Opcode::pixel_y: return is(Sink::keep);
    case Opcode::ddx:
    case Opcode::quad_first:
    case Opcode::ddy: return is(Sink::keep, Place::accumulator);
    case Opcode::lookup: return is(Sink::keep, Place::accumulator) || is(Sink::scalar, Place::scalar);
    case Opcode::load: return is(Sink::keep, Place::accumulator) || is(Sink::keep, Place::scalar);
    case Opcode::store:
      return is(Sink::keep, Place::scalar, Place::accumulator) || is(Sink::keep, Place::vector, Place::accumulator);
    case Opcode::sample:
    case Opcode::fetch: return is(Sink::store) || is(Sink::scalar);
    case Opcode::gate: return is(Sink::keep) || is(Sink::keep, Place::scalar);
    case Opcode::move: return is(Sink::keep, Place::vector) || is(Sink::keep, Place::scalar);
    case Opcode::access: return is(Sink::store);
    case Opcode::discard: return is(Sink::scalar);
    case Opcode::exit: return is(Sink::leave) || is(Sink::jump);
    case Opcode::clear:
    case Opcode::output:
    case Opcode::end:
    case Opcode::repeat:
    case Opcode::halt:
    case Opcode::unpack:
    case Opcode::mark:
    case Opcode::probe: return is(Sink::keep);
    default: return false;
  }
}

}  // namespace fragplay::cpu
