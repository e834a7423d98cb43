#include "cpu/simd/interpolation.h"

#include "cpu/simd/vectors.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

constexpr hn::CappedTag<Shade, kLongestRun> kShades;
using Shades = hn::Vec<decltype(kShades)>;
constexpr int kRun = sizeof(Shades) / sizeof(Shade);

// The known points around one that is to be guessed.
struct Neighbourhood {
  std::array<const Shade*, 4> near;  // two pairs, each on a line through the point
  std::array<const Shade*, 8> far;   // a knight's move away
};

HWY_INLINE Shades shades(int value) { return hn::Set(kShades, static_cast<Shade>(value)); }
HWY_INLINE Shades difference(Shades a, Shades b) { return hn::Abs(hn::Sub(a, b)); }

// Spreads equal doubts out, so that a threshold can take some of them. It stands still, or it would flicker.
HWY_INLINE Shades dither(int row) {
  static constexpr Shade kPattern[2 * kLongestRun] = {0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30,
                                                      0, 16, 8, 24, 4, 20, 12, 28, 2, 18, 10, 26, 6, 22, 14, 30};
  return hn::LoadU(kShades, kPattern + row % kLongestRun);
}

// Guesses a run of points, into `colours`. The guess is the mean of the near points, sharpened by half of a cubic's
// term, and drawn towards the pair that differs least, which lies along any edge.
HWY_NOINLINE void guess(const Neighbourhood& around, int first, int count, int pitch, int row, Shade* colours,
                        int colours_pitch, Shade* doubts) {
  const Neighbourhood from = around;
  for (int x = 0; x < count; x += kRun) {
    Shades change_along_first = shades(0), change_along_second = shades(0), bend = shades(0);
    Shades means[3], leans[3];
    HWY_UNROLL(3)
    for (int part = 0; part < 3; ++part) {
      const auto at = [&](const Shade* points) { return hn::LoadU(kShades, points + part * pitch + first + x); };
      const auto pair = [&](int index) { return hn::Add(at(from.far[index]), at(from.far[index + 1])); };
      const Shades a = at(from.near[0]), b = at(from.near[1]), c = at(from.near[2]), d = at(from.near[3]);
      const Shades near = hn::Add(hn::Add(a, b), hn::Add(c, d));
      const Shades far = hn::Add(hn::Add(pair(0), pair(2)), hn::Add(pair(4), pair(6)));
      const Shades bulge = hn::ShiftRight<4>(hn::Sub(hn::Add(near, near), far));
      leans[part] = hn::Sub(hn::Add(a, b), hn::Add(c, d));
      means[part] = hn::ShiftRight<2>(hn::Add(hn::Add(near, bulge), shades(2)));
      change_along_first = hn::Add(change_along_first, difference(a, b));
      change_along_second = hn::Add(change_along_second, difference(c, d));
      bend = hn::Add(bend, hn::Add(hn::ShiftRight<2>(hn::Abs(leans[part])), hn::Abs(bulge)));
    }

    // A pull of 1 << 13 gives the first pair three quarters of the weight.
    const auto is_steadier = [](Shades change, Shades other) {
      const Shades padded = hn::Add(change, shades(6 << kShadeBits));
      return hn::Add(hn::VecFromMask(kShades, hn::Lt(padded, hn::Sub(other, hn::ShiftRight<2>(other)))),
                     hn::VecFromMask(kShades, hn::Lt(padded, hn::ShiftRight<1>(other))));
    };
    const Shades pull = hn::ShiftLeft<12>(hn::Sub(is_steadier(change_along_second, change_along_first),
                                                  is_steadier(change_along_first, change_along_second)));
    HWY_UNROLL(3)
    for (int part = 0; part < 3; ++part) {
      const Shades colour = hn::Add(means[part], hn::MulHigh(leans[part], pull));
      hn::StoreU(hn::Min(hn::Max(colour, shades(0)), shades(255 << kShadeBits)), kShades,
                 colours + part * colours_pitch + x);
    }
    const Shades least_change = hn::Min(change_along_first, change_along_second);
    const Shades doubt = hn::Add(bend, hn::Sub(least_change, hn::ShiftRight<2>(least_change)));
    hn::StoreU(hn::Add(doubt, dither(row * 5 + (first + x) % kLongestRun)), kShades, doubts + first + x);
  }
}

// Of a row: its reds, and how far on its greens are.
struct Points {
  const Shade* reds;
  int pitch;

  [[nodiscard]] HWY_INLINE Shades at(int part, int x) const { return hn::LoadU(kShades, reds + part * pitch + x); }
};

// These two write the points of `even` and of `odd` by turns.
HWY_NOINLINE void weave_points(Points even, Points odd, int count, Shade* woven, int pitch) {
  constexpr hn::RebindToUnsigned<decltype(kShades)> kBits;
  for (int part = 0; part < 3; ++part) {
    for (int x = 0; x < count; x += kRun) {
      hn::StoreInterleaved2(hn::BitCast(kBits, even.at(part, x)), hn::BitCast(kBits, odd.at(part, x)), kBits,
                            reinterpret_cast<std::uint16_t*>(woven + part * pitch + 2 * x));
    }
  }
}

HWY_NOINLINE void weave_texels(Points even, Points odd, int count, std::uint8_t* woven) {
  constexpr hn::RebindToUnsigned<decltype(kShades)> kBits;
  for (int x = 0; x < count; x += kRun) {
    const auto byte = [&](const Points& points, int part) {
      return hn::BitCast(kBits, hn::ShiftRight<kShadeBits>(hn::Add(points.at(part, x), shades(1 << (kShadeBits - 1)))));
    };
    const auto red_green = [&](const Points& points) {
      return hn::Or(byte(points, 0), hn::ShiftLeft<8>(byte(points, 1)));
    };
    const auto blue_alpha = [&](const Points& points) { return hn::Or(byte(points, 2), hn::Set(kBits, 0xff00)); };
    hn::StoreInterleaved4(red_green(even), blue_alpha(even), red_green(odd), blue_alpha(odd), kBits,
                          reinterpret_cast<std::uint16_t*>(woven) + 4 * x);
  }
}

}  // namespace

void guess_centres(const CellRow& row) {
  const auto [below, low, high, above] = row.corners;
  guess({{low, high + 1, low + 1, high}, {below, below + 1, above, above + 1, low - 1, low + 2, high - 1, high + 2}}, 0,
        row.length, row.pitch, row.number, row.centres[1], row.pitch, row.doubts[0]);
}

void guess_edges(const CellRow& row) {
  const auto [below, low, high, above] = row.corners;
  const auto [under, centre, over] = row.centres;
  const Neighbourhood around[2] = {
      {{low, low + 1, under, centre}, {below, below + 1, high, high + 1, under - 1, under + 1, centre - 1, centre + 1}},
      {{low, high, centre - 1, centre}, {low - 1, low + 1, high - 1, high + 1, under - 1, under, over - 1, over}}};
  constexpr int kPiece = 16 * kLongestRun;
  HWY_ALIGN Shade guesses[3 * kPiece];
  for (int first = 0; first < row.length; first += kPiece) {
    const int count = HWY_MIN(kPiece, row.length - first);
    for (int edge = 0; edge < 2; ++edge) {
      guess(around[edge], first, count, row.pitch, row.number + edge, guesses, kPiece, row.doubts[edge]);
      const Points even = edge == 0 ? Points{low + first, row.pitch} : Points{guesses, kPiece};
      const Points odd = edge == 0 ? Points{guesses, kPiece} : Points{centre + first, row.pitch};
      if (row.finer[edge]) weave_points(even, odd, count, row.finer[edge] + 2 * first, row.finer_pitch);
      if (row.texels[edge]) weave_texels(even, odd, count, row.texels[edge] + 8 * first);
    }
  }
}

std::uint64_t find_doubtful(const Shade* block, int pitch, int threshold) {
  constexpr hn::CappedTag<Shade, kBlockSide> kRow;
  std::uint64_t calm = 0;
  for (int row = 0; row < kBlockSide; ++row) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(kRow, hn::Lt(hn::LoadU(kRow, block + row * pitch), hn::Set(kRow, static_cast<Shade>(threshold))),
                      bits);
    calm |= std::uint64_t{bits[0]} << kBlockSide * row;
  }
  return ~calm;
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
