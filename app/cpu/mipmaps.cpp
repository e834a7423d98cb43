#include "cpu/mipmaps.h"

#include <algorithm>
#include <bit>

namespace fragplay::cpu {
namespace {

// One texel fits the narrowest vector of every CPU, and memory is the limit here, so the compiler's vectors will do.
using Rgba = float __attribute__((vector_size(16)));

struct FloatTexel {
  Rgba value;

  [[nodiscard]] Rgba get() const { return value; }
  void set(Rgba colour) { value = colour; }
  static FloatTexel mean(FloatTexel a, FloatTexel b, FloatTexel c, FloatTexel d) {
    return {((a.value + b.value) + (c.value + d.value)) * 0.25F};
  }
};

struct ByteTexel {
  using Bytes4 = std::uint8_t __attribute__((vector_size(4)));
  std::uint32_t value;

  [[nodiscard]] Rgba get() const { return __builtin_convertvector(std::bit_cast<Bytes4>(value), Rgba); }
  void set(Rgba colour) { value = std::bit_cast<std::uint32_t>(__builtin_convertvector(colour + 0.5F, Bytes4)); }
  static ByteTexel mean(ByteTexel a, ByteTexel b, ByteTexel c, ByteTexel d) {
    // Two channels at a time, each with room for its carries.
    constexpr std::uint32_t kAlternate = 0x00ff00ff;
    const auto pair = [&](int shift) {
      const auto part = [shift](ByteTexel texel) { return texel.value >> shift & kAlternate; };
      return ((part(a) + part(b) + part(c) + part(d) + 0x00020002) >> 2 & kAlternate) << shift;
    };
    return {pair(0) | pair(8)};
  }
};

// The two texels around a centre, along one axis.
struct Neighbours {
  Neighbours(int index, int from_size, int to_size) {
    const float position =
        (static_cast<float>(index) + 0.5F) * (static_cast<float>(from_size) / static_cast<float>(to_size)) - 0.5F;
    first = std::min(static_cast<int>(position), from_size - 1);
    weight = position - static_cast<float>(first);
    second = std::min<std::ptrdiff_t>(first + (weight > 0), from_size - 1);
  }
  [[nodiscard]] Rgba blend(Rgba a, Rgba b) const { return a + (b - a) * weight; }

  std::ptrdiff_t first, second;
  float weight;
};

template <class Texel>
void shrink_row(const Level& from, const Level& to, int y, int slice) {
  const auto* const source = reinterpret_cast<const Texel*>(from.origin);
  Texel* const row =
      reinterpret_cast<Texel*>(to.origin) + std::ptrdiff_t{y} * to.pitch + std::ptrdiff_t{slice} * to.slice_pitch;
  const Neighbours up(y, from.height, to.height);
  const Neighbours deep(slice, from.depth, to.depth);
  const auto rows_of = [&](std::ptrdiff_t layer) {
    return std::pair(source + layer * from.slice_pitch + up.first * from.pitch,
                     source + layer * from.slice_pitch + up.second * from.pitch);
  };
  if (from.width == 2 * to.width && from.height == 2 * to.height && from.depth == to.depth) {
    const auto [lower, upper] = rows_of(slice);
    for (int x = 0, width = to.width; x < width; ++x)
      row[x] = Texel::mean(lower[2 * x], lower[2 * x + 1], upper[2 * x], upper[2 * x + 1]);
    return;
  }
  for (int x = 0; x < to.width; ++x) {
    const Neighbours across(x, from.width, to.width);
    const auto in_layer = [&](std::ptrdiff_t layer) {
      const auto [lower, upper] = rows_of(layer);
      return up.blend(across.blend(lower[across.first].get(), lower[across.second].get()),
                      across.blend(upper[across.first].get(), upper[across.second].get()));
    };
    row[x].set(deep.weight == 0 ? in_layer(deep.first) : deep.blend(in_layer(deep.first), in_layer(deep.second)));
  }
}

template <class Texel>
void average(std::initializer_list<const std::uint8_t*> texels, std::uint8_t* result) {
  Rgba sum{};
  for (const std::uint8_t* texel : texels) sum += reinterpret_cast<const Texel*>(texel)->get();
  reinterpret_cast<Texel*>(result)->set(sum / static_cast<float>(texels.size()));
}

}  // namespace

void shrink_level(const Level& from, const Level& to, bool floats, ThreadPool& pool) {
  constexpr int kTexelsInAPiece = 2048;
  const int rows = to.height * to.depth;
  const int rows_in_a_piece = std::max(kTexelsInAPiece / to.width, 1);
  pool.for_each(parts_of(rows, rows_in_a_piece), [&](int piece, int /*worker*/) {
    for (int row = piece * rows_in_a_piece; row < std::min((piece + 1) * rows_in_a_piece, rows); ++row) {
      (floats ? shrink_row<FloatTexel> : shrink_row<ByteTexel>)(from, to, row % to.height, row / to.height);
    }
  });
}

void average_texels(std::initializer_list<const std::uint8_t*> texels, std::uint8_t* result, bool floats) {
  (floats ? average<FloatTexel> : average<ByteTexel>)(texels, result);
}

}  // namespace fragplay::cpu
