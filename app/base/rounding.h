#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace fragplay {

// How many parts it takes to cover the length.
template <std::integral Number>
constexpr Number parts_of(Number length, std::type_identity_t<Number> part) {
  return (length + part - 1) / part;
}

constexpr std::size_t round_up(std::size_t size, std::size_t multiple) { return parts_of(size, multiple) * multiple; }

}  // namespace fragplay
