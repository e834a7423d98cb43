#pragma once

#include "cpu/bytecode/variants.h"

// The keys of the variants that have a handler: the same for every target.
namespace fragplay::cpu {

static_assert(kOpcodeCount * Variant::kKeysPerOp <= UINT16_MAX);

template <class Visit>
constexpr void for_each_handled_key(Visit visit) {
  for (int op = 0; op < kOpcodeCount; ++op) {
    // Only an op's own operands can have a place.
    const int arity = info(static_cast<Opcode>(op)).arity;
    const std::uint32_t stride = 8U << 2 * (arity < 3 ? 3 - arity : 0);
    for (std::uint32_t places = 0; places < Variant::kKeysPerOp; places += stride) {
      for (std::uint32_t sink = 0; sink <= static_cast<std::uint32_t>(Sink::jump); ++sink) {
        const std::uint32_t key = op * Variant::kKeysPerOp + places + sink;
        if (has_handler(Variant::from_key(key))) visit(key);
      }
    }
  }
}

inline constexpr std::size_t kHandlerCount = [] {
  std::size_t count = 0;
  for_each_handled_key([&count](std::uint32_t /*key*/) { ++count; });
  return count;
}();

// In order.
inline constexpr auto kHandledKeys = [] {
  std::array<std::uint16_t, kHandlerCount> keys{};
  std::size_t count = 0;
  for_each_handled_key([&](std::uint32_t key) { keys[count++] = static_cast<std::uint16_t>(key); });
  return keys;
}();

}  // namespace fragplay::cpu
