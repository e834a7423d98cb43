#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "cpu/ir/ops.h"
#include "cpu/simd_target.h"
#include "demo/demo.h"
#include "demo/texture_data.h"

// What the code that is compiled once for each SIMD target shares with the rest.
namespace fragplay::cpu {

// A tile is this many rows, each one vector wide.
inline constexpr int kTileRows = 8;
inline constexpr int kMostLanes = 16;

// One level of a texture. A texel is four bytes or four floats. Each slice has a border of one texel, filled so that
// the four texels of a linear sample are always side by side.
struct Level {
  std::uint8_t* origin = nullptr;
  std::int32_t width = 0, height = 0, depth = 0;
  std::int32_t pitch = 0, slice_pitch = 0;  // in texels
};

struct BoundTexture {
  const Level* levels = nullptr;
  int level_count = 0;
  TextureShape shape = TextureShape::flat;
  TexelFormat format = TexelFormat::rgba8;
  Sampler sampler;
};

constexpr bool holds_floats(TexelFormat format) {
  return format == TexelFormat::rgba16f || format == TexelFormat::rgba32f;
}

// One bit for each pixel of a tile, row after row.
struct alignas(16) MaskBits {
  std::array<std::uint64_t, 2> words{};
};

// The start of a worker's memory. The masks, scalars and registers follow, and instructions name them by their offsets.
struct alignas(64) TileState {
  std::array<float, kTileRows * kMostLanes> accumulator{};  // as a probe sees it
  MaskBits writable;                                        // inside the target, and not discarded
  MaskBits active;                                          // as a probe or a resumed loop sees it
  const std::byte* resume = nullptr;
  int loop_rounds_left = 0;
  int x = 0, y = 0;
  Level target;
  TexelFormat target_format = TexelFormat::rgba8;
  const BoundTexture* channels = nullptr;
  void (*probe)(void* observer, const TileState& state, std::uint32_t step) = nullptr;
  void* observer = nullptr;
};

// An instruction is its handler's address, then 32-bit words: each input and output that is in memory, then whatever
// else its op needs. Jumps are relative to the instruction. Where a handler finds its own operands, all four inputs
// and outputs are there, with this bit set in a scalar's offset and 0 for one that is absent.
inline constexpr std::uint32_t kScalarTag = 1;

using AnyHandler = void (*)();

struct Strip {
  int first_x, end_x, y;  // tiles start at first_x
  Size area;
};

struct Machine {
  int lanes;
  Evaluate evaluate;
  AnyHandler (*handler_for)(std::uint32_t variant_key);
  void (*run_prologue)(TileState& state, const std::byte* code);
  // Stops early once `cancelled` is set.
  void (*draw_strip)(TileState& state, const std::byte* code, const Strip& strip, const std::atomic<bool>& cancelled);
};

// Throws Error unless the target is among available_targets().
[[nodiscard]] const Machine& machine_for(SimdTarget target);

}  // namespace fragplay::cpu
