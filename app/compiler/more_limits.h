#pragma once

#include "base/limits.h"

namespace fragplay::more_limits {

inline constexpr int kExpressionDepth = 10'000;
inline constexpr std::size_t kConstantNumbers = 16'000'000;
inline constexpr std::size_t kTextFileBytes = 128 * limits::kMiB;

}  // namespace fragplay::more_limits
