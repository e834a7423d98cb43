#include "cpu/storage_images.h"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace fragplay::cpu {
namespace {

std::uint32_t access_texel(std::atomic_ref<std::uint32_t> texel, Access kind, std::uint32_t value,
                           std::uint32_t expected) {
  constexpr auto kOrder = std::memory_order_relaxed;
  switch (kind) {
    case Access::load: return texel.load(kOrder);
    case Access::exchange: return texel.exchange(value, kOrder);
    case Access::add: return texel.fetch_add(value, kOrder);
    case Access::bit_and: return texel.fetch_and(value, kOrder);
    case Access::bit_or: return texel.fetch_or(value, kOrder);
    case Access::bit_xor: return texel.fetch_xor(value, kOrder);
    case Access::compare_exchange: texel.compare_exchange_strong(expected, value, kOrder); return expected;
    case Access::min:
    case Access::max: break;
  }
  std::uint32_t held = texel.load(kOrder);
  while ((kind == Access::min ? value < held : value > held) && !texel.compare_exchange_weak(held, value, kOrder)) {
  }
  return held;
}

}  // namespace

void access_storage_image(const StorageAccess& access, std::byte* memory) {
  const auto& state = *reinterpret_cast<const TileState*>(memory);
  const Level& image = access.image;
  // A pixel that only completes a quad may read.
  for_each_pixel(access.kind == Access::load ? state.active : state.active & state.writable, [&](int pixel) {
    std::array<std::uint32_t, 4> operands{};
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const Offset offset = access.operands[index];
      const std::byte* const first = memory + (offset & ~kScalarTag);
      std::memcpy(&operands[index], first + (offset & kScalarTag ? 0 : pixel * sizeof operands[0]), sizeof operands[0]);
    }
    const auto [x, y, value, expected] = operands;
    std::uint32_t held = 0;
    if (x < static_cast<std::uint32_t>(image.width) && y < static_cast<std::uint32_t>(image.height)) {
      std::uint32_t& texel = reinterpret_cast<std::uint32_t*>(image.origin)[std::size_t{y} * image.pitch + x];
      held = access_texel(std::atomic_ref(texel), access.kind, value, expected);
    }
    std::memcpy(memory + access.result + pixel * sizeof held, &held, sizeof held);
  });
}

}  // namespace fragplay::cpu
