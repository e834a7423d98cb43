#pragma once

#include <array>
#include <span>

#include "compiler/basic_types.h"

namespace fragplay::compiler {

// The value of a constant expression: an int, a uint, a float or a vector of floats.
struct Constant {
  BasicType type;
  std::array<double, 4> values{};  // each of which its type can hold
};

// These give what a browser does, which rounds each result to single precision. They give nothing for what they do not
// know, for what is an error, and for a result that is not finite.
[[nodiscard]] std::optional<Constant> literal_value(std::string_view number);
[[nodiscard]] std::optional<Constant> negated(const Constant& value);
[[nodiscard]] std::optional<Constant> swizzled(const Constant& vector, std::string_view letters);
// `op` is one of + - * /.
[[nodiscard]] std::optional<Constant> arithmetic(char op, const Constant& left, const Constant& right);
[[nodiscard]] std::optional<Constant> construct(BasicType type, std::span<const Constant> arguments);
// A built-in function. Where GLSL leaves a component of the result undefined, it is zero.
[[nodiscard]] std::optional<Constant> call(std::string_view function, std::span<const Constant> arguments);
[[nodiscard]] bool can_call(std::string_view function);

}  // namespace fragplay::compiler
