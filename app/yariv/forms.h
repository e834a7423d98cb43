#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

// The whole of the yariv format as data, for the encoder and the decoder to follow. An instruction is a code, which
// names a form, then its length if the form leaves that open, then its operands as the form says.
namespace fragplay::yariv {

static_assert(std::endian::native == std::endian::little);

// How one word of an instruction is stored. Forms are written with these letters.
enum class Operand : char {
  none = 0,
  plain = 'u',       // a varint
  type = 't',        // a varint of the word less one
  anchor = 'i',      // as `delta`; it is the base of the deltas from the next instruction on
  delta = 'd',       // a zigzag varint of the word less the last anchor
  word = 'w',        // four bytes
  repeat = '=',      // nothing: it equals the word before
  implied = 'k',     // nothing: it is Form::implied
  two_bits = '2',    // up to four of these share a byte, the first of them highest
  three_bits = '3',  // up to two of these share a byte
};

struct Form {
  std::array<Operand, 8> leading{};
  std::uint8_t leading_count = 0;
  Operand rest = Operand::plain;  // for any further words; none where the length is fixed
  std::uint8_t length_bias = 1;   // an open length is stored less this
  std::uint8_t implied = 0;

  [[nodiscard]] constexpr Operand operand(std::size_t index) const {
    return index < leading_count ? leading[index] : rest;
  }
};

// A form that takes the place of an opcode's own for the instructions that fit it.
struct Shorthand {
  std::uint16_t code = 0;
  std::uint16_t opcode = 0;
  std::uint32_t threshold = 0;  // a `word` or `three_bits` operand must reach this
};

inline constexpr std::uint32_t kTabledCodes = 531;  // a later code is its own opcode, in the default form
// Our addition, for an instruction that fits no form: all its words follow as varints. No opcode is this large.
inline constexpr std::uint32_t kEscapeCode = 0x10000;

struct FormTable {
  struct Meaning {
    std::uint16_t opcode = 0;
    std::uint8_t form = 0;
  };

  std::array<Form, 72> forms;                     // the first is the default
  std::array<Meaning, kTabledCodes> meanings;     // by code
  std::array<std::uint16_t, kTabledCodes> codes;  // by opcode
  std::array<Shorthand, 28> shorthands;           // the first that fits is used
  std::array<bool, kTabledCodes> has_shorthand;   // by opcode

  [[nodiscard]] constexpr const Form& form(std::uint32_t code) const {
    return forms[code < kTabledCodes ? meanings[code].form : 0];
  }
  [[nodiscard]] constexpr std::uint32_t opcode(std::uint32_t code) const {
    return code < kTabledCodes ? meanings[code].opcode : code;
  }
};

extern const FormTable kFormTable;

constexpr std::uint32_t field_bits(Operand field) { return field == Operand::two_bits ? 2 : 3; }

}  // namespace fragplay::yariv
