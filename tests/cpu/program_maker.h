#pragma once

#include <string>

namespace fragplay::test {

// A random shader of nested branches, loops, switches, calls and array accesses, the same for the same seed. Its
// arithmetic is on integers, and on floats that stay small and whole, so every renderer must give the same picture.
[[nodiscard]] std::string make_program(unsigned seed);

// A random shader of float arithmetic and functions, on values of the pixel, the loop and the draw. It is continuous
// and its values stay near 1, so renderers may differ only by rounding.
[[nodiscard]] std::string make_float_program(unsigned seed);

}  // namespace fragplay::test
