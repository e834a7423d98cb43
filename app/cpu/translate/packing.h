#pragma once

#include "cpu/ir/expression.h"

// Formulas that take floats apart and put them together.
namespace fragplay::cpu {

// To the nearest 16-bit float, ties to even; and back.
[[nodiscard]] Word to_half(Real number);
[[nodiscard]] Real from_half(Word half);

// A field of `width` bits, as packUnorm and packSnorm make it; and back, from the low bits of `field`.
[[nodiscard]] Word to_normalised(Real number, unsigned width, bool is_signed);
[[nodiscard]] Real from_normalised(Word field, unsigned width, bool is_signed);

[[nodiscard]] Real significand_of(Real number);
[[nodiscard]] Word exponent_of(Real number);
[[nodiscard]] Real scale_by_power_of_two(Real number, Word exponent);
// -1 for zero.
[[nodiscard]] Word highest_set_bit(Word bits);

}  // namespace fragplay::cpu
