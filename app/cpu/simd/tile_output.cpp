#include "cpu/simd/tile_output.h"

#include "cpu/simd/texel_loads.h"

namespace fragplay::cpu::FRAGPLAY_SIMD {
namespace {

HWY_INLINE Texels choose(Lanes lanes, const Texels& yes, const Texels& no) {
  return {hn::IfThenElse(lanes, yes.r, no.r), hn::IfThenElse(lanes, yes.g, no.g), hn::IfThenElse(lanes, yes.b, no.b),
          hn::IfThenElse(lanes, yes.a, no.a)};
}

// Cube A keeps floats, with no more precision or range than its 16-bit format has.
HWY_INLINE Floats round_to_half(Floats x) {
  const Uints tie_breaker = hn::And(hn::ShiftRight<13>(uints(x)), hn::Set(kUints, 1));
  const Floats rounded =
      floats(hn::And(hn::Add(hn::Add(uints(x), tie_breaker), hn::Set(kUints, 0xfff)), hn::Set(kUints, ~0x1fffU)));
  return hn::IfThenElse(hn::Lt(hn::Abs(x), splat(65520)), rounded, hn::Mul(x, splat(kInfinity)));
}

HWY_INLINE Uints to_byte(Floats x) {
  return hn::And(uints(hn::MulAdd(saturate(x), splat(255), splat(kRounder))), hn::Set(kUints, 0xff));
}

HWY_INLINE void write_bytes(float* to, const Texels& colour, std::uint32_t pixels) {
  const Floats packed =
      floats(hn::Or(hn::Or(to_byte(colour.r), hn::ShiftLeft<8>(to_byte(colour.g))),
                    hn::Or(hn::ShiftLeft<16>(to_byte(colour.b)), hn::ShiftLeft<24>(to_byte(colour.a)))));
  hn::Store(pixels == kWholeRow ? packed : hn::IfThenElse(lanes_of(pixels), packed, hn::Load(kFloats, to)), kFloats,
            to);
}

HWY_INLINE void write_floats(float* to, Texels colour, std::uint32_t pixels) {
  if (pixels != kWholeRow) {
    Texels old;
    hn::LoadInterleaved4(kFloats, to, old.r, old.g, old.b, old.a);
    colour = choose(lanes_of(pixels), colour, old);
  }
  hn::StoreInterleaved4(colour.r, colour.g, colour.b, colour.a, kFloats, to);
}

}  // namespace

void write_tile(const TileState& state, const std::array<RowSource, 4>& colour, TileMask pixels) {
  const TexelFormat format = state.target_format;
  const std::ptrdiff_t words = holds_floats(format) ? 4 : 1;
  const std::ptrdiff_t pitch = words * state.target.pitch;
  float* const corner = reinterpret_cast<float*>(state.target.origin) + state.y * pitch + state.x * words;
  const std::array<RowSource, 4> sources = colour;
  const RowBits rows(pixels);
  for (int row = 0; row < kTileRows; ++row) {
    const std::uint32_t wanted = rows[row];
    if (wanted == 0) continue;
    Texels texels{sources[0].row(row), sources[1].row(row), sources[2].row(row), sources[3].row(row)};
    if (format == TexelFormat::rgba16f) {
      texels = {round_to_half(texels.r), round_to_half(texels.g), round_to_half(texels.b), round_to_half(texels.a)};
    }
    holds_floats(format) ? write_floats(corner + row * pitch, texels, wanted)
                         : write_bytes(corner + row * pitch, texels, wanted);
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
