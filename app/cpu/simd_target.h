#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace fragplay::cpu {

enum class SimdTarget : std::uint8_t { avx512, avx2, sse4, neon };

// As --simd spells it.
[[nodiscard]] std::string_view name_of(SimdTarget target);

// What this build and this CPU both have, best first.
[[nodiscard]] std::vector<SimdTarget> available_targets();
// The first of those. Throws Error if there is none.
[[nodiscard]] SimdTarget best_target();

}  // namespace fragplay::cpu
