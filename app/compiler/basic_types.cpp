#include "compiler/basic_types.h"

#include <array>

namespace fragplay::compiler {
namespace {

bool is_side(char digit) { return digit >= '2' && digit <= '4'; }

}  // namespace

std::optional<BasicType> basic_type(std::string_view name) {
  constexpr std::array<std::string_view, 4> kScalars{"float", "int", "uint", "bool"};
  constexpr std::array<std::string_view, 4> kVectors{"vec", "ivec", "uvec", "bvec"};
  if (name.size() < 3) return std::nullopt;
  const std::string_view stem = name.substr(0, name.size() - 1);
  const int side = is_side(name.back()) ? name.back() - '0' : 0;
  for (std::size_t kind = 0; kind < kScalars.size(); ++kind) {
    if (name == kScalars[kind]) return BasicType{static_cast<Scalar>(kind)};
    if (side > 0 && stem == kVectors[kind]) return BasicType{static_cast<Scalar>(kind), side};
  }
  const bool has_two_sides = stem.size() == 5 && stem.starts_with("mat") && is_side(stem[3]) && stem[4] == 'x';
  if (side == 0 || (stem != "mat" && !has_two_sides)) return std::nullopt;
  return BasicType{Scalar::real, side * (name[3] - '0'), true};
}

}  // namespace fragplay::compiler
