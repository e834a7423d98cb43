#pragma once

#include <optional>

#include "cpu/ir/builder.h"

namespace fragplay::cpu {

// A cheaper value for an op that is not all constant, if there is one. Of two operands that commute, a constant is `b`.
// The rules keep every result but for the sign of a zero, except where one says what else it gives up.
[[nodiscard]] std::optional<Value> simplify_algebra(Builder& builder, Op op, Value a, Value b, Value c);

}  // namespace fragplay::cpu
