#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace fragplay::compiler {

enum class Scalar : std::uint8_t { real, integer, natural, truth };  // float, int, uint and bool

struct BasicType {
  Scalar scalar = Scalar::real;
  int components = 1;
  bool is_matrix = false;

  bool operator==(const BasicType&) const = default;
};

// For the name of one of those scalars, or of a vector or matrix of them.
[[nodiscard]] std::optional<BasicType> basic_type(std::string_view name);

}  // namespace fragplay::compiler
