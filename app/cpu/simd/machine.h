#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "cpu/pixels.h"
#include "cpu/simd/cell_row.h"
#include "cpu/simd/encoding.h"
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

// Why a tile has stopped running.
enum class Stop : std::uint8_t { finished, pause, gate, unpack };

// The middle of a tile's memory: see Offset.
struct alignas(64) TileState {
  std::array<float, kTileRows * kMostLanes> accumulator{};  // as a probe sees it
  Pixels writable = 0;                                      // inside the target, and not discarded
  Pixels active = 0;
  std::array<std::uint32_t, 4> moved_scalars{};  // for each field of a head, a place that it surely reaches
  const CodeWord* resume = nullptr;
  Stop stop = Stop::finished;
  std::uint32_t gate = 0, gate_round = 0;  // where it stopped
  int active_count = 0;                    // at that gate
  std::uint32_t unpack = 0;                // the number of the `unpack` step at which a packed tile stops
  int loop_rounds_left = 0;
  int x = 0, y = 0;  // in the target
  // For pixels that come from a list, and so are not where they are stored: the x, and the y, of each one's centre.
  std::array<const float*, 2> centres{};
  float derivative_scale = 1;
  Level target;
  TexelFormat target_format = TexelFormat::rgba8;
  const BoundTexture* channels = nullptr;
  const Level* storage = nullptr;  // kStorageImages of them
  void (*probe)(void* observer, const TileState& state, std::uint32_t step) = nullptr;
  void* observer = nullptr;
  std::atomic<std::uint32_t>* running_line = nullptr;
};

struct Machine {
  int lanes;
  Evaluate evaluate;
  // With no operands yet. The variant must have a handler.
  CodeWord (*head_for)(std::uint32_t variant_key);
  // Goes on from state.resume, under FlushDenormals. A tile that is cancelled counts as finished.
  Stop (*run)(TileState& state, const std::atomic<bool>& cancelled);

  // See interpolation.h.
  void (*guess_centres)(const CellRow& row);
  void (*guess_edges)(const CellRow& row);
  std::uint64_t (*find_doubtful)(const Shade* block, int pitch, int threshold);
};

// Throws Error unless the target is among available_targets().
[[nodiscard]] const Machine& machine_for(SimdTarget target);

}  // namespace fragplay::cpu
