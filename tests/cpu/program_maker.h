#pragma once

#include <string>

namespace fragplay::test {

// A random shader of nested branches, loops, switches, calls and array accesses, the same for the same seed. Its
// arithmetic is on integers, and on floats that stay small and whole, so every renderer must give the same picture.
[[nodiscard]] std::string make_program(unsigned seed);

}  // namespace fragplay::test
