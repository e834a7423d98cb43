#pragma once

#include <bit>

#include "cpu/bytecode/variants.h"
#include "cpu/simd/kernels.h"
#include "cpu/simd/texture_access.h"

// Each handler does one instruction for a whole tile, then jumps to the next one's, passing the accumulator on in eight
// vector registers. It is eight separate raw vectors because arrays and wrappers of them end up in memory.
namespace fragplay::cpu::FRAGPLAY_SIMD {

using Raw = decltype(Floats::raw);

// The Windows convention would pass the vectors on the stack, and rule out the jumps.
#ifdef _WIN32
#define FRAGPLAY_HANDLER_ABI __attribute__((sysv_abi))
#else
#define FRAGPLAY_HANDLER_ABI
#endif

#define FRAGPLAY_HANDLER(name)                                                                                       \
  FRAGPLAY_HANDLER_ABI void name([[maybe_unused]] const std::byte* code, [[maybe_unused]] std::byte* memory,         \
                                 [[maybe_unused]] TileMask active, [[maybe_unused]] Raw r0, [[maybe_unused]] Raw r1, \
                                 [[maybe_unused]] Raw r2, [[maybe_unused]] Raw r3, [[maybe_unused]] Raw r4,          \
                                 [[maybe_unused]] Raw r5, [[maybe_unused]] Raw r6, [[maybe_unused]] Raw r7)
#define FRAGPLAY_EACH_ROW(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)
#define FRAGPLAY_PASS_ON(handler, next) return (handler)((next), memory, active, r0, r1, r2, r3, r4, r5, r6, r7)
#define FRAGPLAY_GO_TO(next) FRAGPLAY_PASS_ON(read<Handler>(next), next)
// After a call, which has clobbered the vector registers anyway.
#define FRAGPLAY_FORGET_ROW(n) r##n = splat(0).raw;

using Handler = FRAGPLAY_HANDLER((*));

// Reads the words of an instruction in order.
class Words {
 public:
  Words(const std::byte* code, std::byte* memory) : code_(code), next_(code + sizeof(Handler)), memory_(memory) {}

  HWY_INLINE std::uint32_t number() {
    next_ += sizeof(std::uint32_t);
    return read<std::uint32_t>(next_ - sizeof(std::uint32_t));
  }
  HWY_INLINE float* address() {
    auto* pointer = reinterpret_cast<float*>(memory_ + number());
    asm("" : "+r"(pointer));  // one addition here, instead of an indexed address in each of eight rows
    return pointer;
  }
  HWY_INLINE std::byte* scalar() { return memory_ + number(); }
  HWY_INLINE RowSource any_source() { return {memory_, number()}; }
  HWY_INLINE const std::byte* target() { return code_ + static_cast<std::int32_t>(number()); }
  [[nodiscard]] const std::byte* next() const { return next_; }

 private:
  const std::byte* code_;
  const std::byte* next_;
  std::byte* memory_;
};

template <Place kPlace>
class Input {
 public:
  HWY_INLINE explicit Input(Words& words) {
    if constexpr (kPlace == Place::vector) rows_ = words.address();
    if constexpr (kPlace == Place::scalar) broadcast_ = splat(read<float>(words.scalar()));
  }

  [[nodiscard]] HWY_INLINE Floats row([[maybe_unused]] int index, [[maybe_unused]] Raw accumulator) const {
    if constexpr (kPlace == Place::vector) {
      return hn::Load(kFloats, rows_ + index * kLanes);
    } else if constexpr (kPlace == Place::scalar) {
      return broadcast_;
    } else {
      return Floats{accumulator};
    }
  }

 private:
  const float* rows_ = nullptr;
  Floats broadcast_ = splat(0);
};

HWY_INLINE TileState& state_of(std::byte* memory) { return *reinterpret_cast<TileState*>(memory); }

HWY_INLINE void merge_row(float* to, Raw row, std::uint32_t pixels) {
  if constexpr (kLanes == kMostLanes) {
    hn::BlendedStore(Floats{row}, lanes_of(pixels), kFloats, to);
  } else {  // narrower masked stores are slow, or missing
    hn::Store(hn::IfThenElse(lanes_of(pixels), Floats{row}, hn::Load(kFloats, to)), kFloats, to);
  }
}

// ---- Control ----

inline FRAGPLAY_HANDLER(halt) { state_of(memory).stop = Stop::finished; }

HWY_INLINE void stop_at(const std::byte* resume, std::byte* memory, TileMask active, Stop reason) {
  TileState& state = state_of(memory);
  state.resume = resume;
  state.active = active;
  state.stop = reason;
}

template <bool kInLoop>
FRAGPLAY_HANDLER(gate) {
  Words words(code, memory);
  std::uint32_t round = 0;
  if constexpr (kInLoop) {
    std::byte* const counter = words.scalar();
    round = read<std::uint32_t>(counter);
    write(counter, round + 1);
  }
  const std::uint32_t number = words.number();
  const std::uint32_t period = words.number();
  const auto most_active = static_cast<int>(words.number());
  if (kInLoop && (round == 0 || (round & (period - 1)) != 0)) FRAGPLAY_GO_TO(words.next());
  const auto count = hwy::PopCount(static_cast<std::uint64_t>(active)) +
                     hwy::PopCount(static_cast<std::uint64_t>(Pixels{active} >> 64));
  if (static_cast<int>(count) > most_active) FRAGPLAY_GO_TO(words.next());
  state_of(memory).active_count = static_cast<int>(count);
  state_of(memory).gate = number;
  state_of(memory).gate_round = round;
  stop_at(words.next(), memory, active, Stop::gate);
}

inline FRAGPLAY_HANDLER(checkout) {
  Words words(code, memory);
  if (words.number() != state_of(memory).checkout) FRAGPLAY_GO_TO(words.next());
  stop_at(nullptr, memory, active, Stop::checkout);
}

// A block's mask is empty whenever no pixel waits in it, so nothing needs to clear it at the block's start.
inline FRAGPLAY_HANDLER(rejoin) {
  while (true) {
    Words words(code, memory);
    std::byte* const waiting = words.scalar();
    code = words.target();
    active |= read<TileMask>(waiting);
    write<TileMask>(waiting, 0);
    if (active != 0) FRAGPLAY_GO_TO(words.next());
  }
}

// Now and then a loop returns to the driver, which can cancel it. That also bounds the stack, should a compiler make
// calls of the jumps.
inline FRAGPLAY_HANDLER(repeat) {
  const std::byte* const top = Words(code, memory).target();
  if (HWY_LIKELY(--state_of(memory).loop_rounds_left > 0)) FRAGPLAY_GO_TO(top);
  stop_at(top, memory, active, Stop::pause);
}

template <std::uint32_t kKey>
FRAGPLAY_HANDLER(exit_block) {
  static constexpr Variant kVariant = Variant::from_key(kKey);
  Words words(code, memory);
  TileMask leaving = active;
  if constexpr (kVariant.op != Op::exit) {
    const Input<kVariant.places[0]> a(words);
    const Input<kVariant.places[1]> b(words);
    const auto test = [&](int row, Raw accumulator) {
      const Floats left = a.row(row, accumulator);
      return bits_of(lanes_where(apply<kVariant.op>(left, b.row(row, accumulator), left)));
    };
    const auto inverter = static_cast<TileMask>(static_cast<std::int32_t>(words.number()));
    if constexpr (kVariant.count(Place::scalar) == info(kVariant.op).arity) {
      if ((test(0, r0) & 1) == (inverter & 1)) FRAGPLAY_GO_TO(words.next() + (kVariant.sink == Sink::jump ? 4 : 8));
    } else {
      const auto four_rows = [&](int first, Raw ra, Raw rb, Raw rc, Raw rd) {
        return (test(first, ra) | test(first + 1, rb) << kLanes) |
               std::uint64_t{test(first + 2, rc) | test(first + 3, rd) << kLanes} << 2 * kLanes;
      };
      leaving &= (four_rows(0, r0, r1, r2, r3) | TileMask{four_rows(4, r4, r5, r6, r7)} << 4 * kLanes) ^ inverter;
    }
  }
  if constexpr (kVariant.sink == Sink::jump) {
    const std::byte* const target = words.target();
    FRAGPLAY_GO_TO(target);
  } else {
    std::byte* const waiting = words.scalar();
    const std::byte* const next_end = words.target();
    write(waiting, read<TileMask>(waiting) | leaving);
    active ^= leaving;
    if (active != 0) FRAGPLAY_GO_TO(words.next());
    FRAGPLAY_PASS_ON(rejoin, next_end);
  }
}

inline FRAGPLAY_HANDLER(discard) {
  Words words(code, memory);
  Pixels& writable = state_of(memory).writable;
  writable &= ~Pixels{active};
  write(words.scalar(), writable == 0 ? ~0U : 0U);
  FRAGPLAY_GO_TO(words.next());
}

inline FRAGPLAY_HANDLER(probe) {
  Words words(code, memory);
  TileState& state = state_of(memory);
#define FRAGPLAY_ROW(n) hn::Store(Floats{r##n}, kFloats, &state.accumulator[(n)*kLanes]);
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  state.active = active;
  state.probe(state.observer, state, words.number());
  FRAGPLAY_GO_TO(words.next());
}

// ---- Arithmetic ----

template <std::uint32_t kKey>
FRAGPLAY_HANDLER(compute) {
  static constexpr Variant kVariant = Variant::from_key(kKey);
  Words words(code, memory);
  const Input<kVariant.places[0]> a(words);
  const Input<kVariant.places[1]> b(words);
  const Input<kVariant.places[2]> c(words);
  if constexpr (kVariant.sink == Sink::scalar) {
    write(words.scalar(), hn::GetLane(floats(apply<kVariant.op>(a.row(0, r0), b.row(0, r0), c.row(0, r0)))));
  } else {
#define FRAGPLAY_ROW(n) r##n = floats(apply<kVariant.op>(a.row(n, r##n), b.row(n, r##n), c.row(n, r##n))).raw;
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  if constexpr (kVariant.sink == Sink::store) {
    float* const to = words.address();
#define FRAGPLAY_ROW(n) hn::Store(Floats{r##n}, kFloats, to + (n)*kLanes);
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  } else if constexpr (kVariant.sink == Sink::merge) {
    float* const to = words.address();
#define FRAGPLAY_ROW(n) merge_row(to + (n)*kLanes, r##n, row_bits(active, n));
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  FRAGPLAY_GO_TO(words.next());
}

template <Op op>
FRAGPLAY_HANDLER(pixel_position) {
  const TileState& state = state_of(memory);
  const Floats centre = splat(static_cast<float>(op == Op::pixel_x ? state.x : state.y) + 0.5F);
#define FRAGPLAY_ROW(n) r##n = hn::Add(centre, op == Op::pixel_x ? hn::Iota(kFloats, 0) : splat(n)).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(code + sizeof(Handler));
}

inline FRAGPLAY_HANDLER(difference_across) {
#define FRAGPLAY_ROW(n) r##n = hn::Sub(hn::DupOdd(Floats{r##n}), hn::DupEven(Floats{r##n})).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(code + sizeof(Handler));
}

inline FRAGPLAY_HANDLER(difference_up) {
  r0 = r1 = hn::Sub(Floats{r1}, Floats{r0}).raw;
  r2 = r3 = hn::Sub(Floats{r3}, Floats{r2}).raw;
  r4 = r5 = hn::Sub(Floats{r5}, Floats{r4}).raw;
  r6 = r7 = hn::Sub(Floats{r7}, Floats{r6}).raw;
  FRAGPLAY_GO_TO(code + sizeof(Handler));
}

inline FRAGPLAY_HANDLER(spread_over_quad) {
  r0 = r1 = hn::DupEven(Floats{r0}).raw;
  r2 = r3 = hn::DupEven(Floats{r2}).raw;
  r4 = r5 = hn::DupEven(Floats{r4}).raw;
  r6 = r7 = hn::DupEven(Floats{r6}).raw;
  FRAGPLAY_GO_TO(code + sizeof(Handler));
}

// ---- Tables and arrays. Every index is clamped, since an idle pixel's may be anything. ----

HWY_INLINE std::size_t clamped_index(const void* index, std::uint32_t length) {
  const auto wanted = read<std::uint32_t>(index);
  return wanted < length ? wanted : length - 1;
}

HWY_INLINE Ints clamped_indices(Raw indices, std::uint32_t length) {
  return ints(hn::Min(uints(Floats{indices}), hn::Set(kUints, length - 1)));
}

inline FRAGPLAY_HANDLER(look_up_scalar) {
  Words words(code, memory);
  const std::byte* const index = words.scalar();
  std::byte* const result = words.scalar();
  const float* const table = words.address();
  write(result, read<std::uint32_t>(table + clamped_index(index, words.number())));
  FRAGPLAY_GO_TO(words.next());
}

template <Op op>
FRAGPLAY_HANDLER(gather) {
  Words words(code, memory);
  const float* const first = words.address();
  const std::uint32_t length = words.number();
  const auto gather_row = [&](int row, Raw wanted) {
    const Ints indices = clamped_indices(wanted, length);
    if constexpr (op == Op::lookup) return hn::GatherIndex(kFloats, first, indices);
    const Ints registers = hn::ShiftLeft<std::countr_zero(unsigned{kTilePixels})>(indices);
    return hn::GatherIndex(kFloats, first + row * kLanes, hn::Add(registers, hn::Iota(kInts, 0)));
  };
#define FRAGPLAY_ROW(n) r##n = gather_row(n, r##n).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(words.next());
}

// At an index that all pixels share.
template <Op op>
FRAGPLAY_HANDLER(access_element) {
  Words words(code, memory);
  const std::byte* const index = words.scalar();
  float* const first = words.address();
  float* const element = first + clamped_index(index, words.number()) * kTilePixels;
#define FRAGPLAY_ROW(n)                                         \
  if constexpr (op == Op::load) {                               \
    r##n = hn::Load(kFloats, element + (n)*kLanes).raw;         \
  } else {                                                      \
    merge_row(element + (n)*kLanes, r##n, row_bits(active, n)); \
  }
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(words.next());
}

inline FRAGPLAY_HANDLER(scatter) {
  Words words(code, memory);
  const float* const indices = words.address();
  float* const first = words.address();
  const std::uint32_t length = words.number();
  float* const values = state_of(memory).accumulator.data();
#define FRAGPLAY_ROW(n) hn::Store(Floats{r##n}, kFloats, values + (n)*kLanes);
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  for (int start = 0; start < kTilePixels; start += 64) {
    for (auto pixels = static_cast<std::uint64_t>(active >> start); pixels != 0; pixels &= pixels - 1) {
      const int pixel = start + std::countr_zero(pixels);
      write(first + clamped_index(indices + pixel, length) * kTilePixels + pixel, read<std::uint32_t>(values + pixel));
    }
  }
  FRAGPLAY_GO_TO(words.next());
}

inline FRAGPLAY_HANDLER(clear_array) {
  Words words(code, memory);
  float* element = words.address();
  for (std::uint32_t left = words.number(); left > 0; --left, element += kTilePixels) {
    asm("" : "+r"(element));  // else this becomes a call of memset, around which the accumulator is spilled
#define FRAGPLAY_ROW(n) hn::Store(splat(0), kFloats, element + (n)*kLanes);
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  FRAGPLAY_GO_TO(words.next());
}

// ---- Textures. The work is in functions of its own, as a handler whose locals escape cannot end in a jump. ----

template <Op op, Sink kSink>
HWY_NOINLINE const std::byte* read_texture(const std::byte* code, std::byte* memory, TileMask active) {
  Words words(code, memory);
  const std::array inputs{words.any_source(), words.any_source(), words.any_source(), words.any_source()};
  const std::array offsets{words.number(), words.number(), words.number(), words.number()};
  const BoundTexture& texture = state_of(memory).channels[words.number()];
  TextureRead job{
      texture, inputs, {}, std::bit_cast<SampleOptions>(words.number()), kSink == Sink::scalar ? kWholeRow : active};
  HWY_ALIGN float single_row[4][kLanes];
  for (int component = 0; component < 4; ++component) {
    if (offsets[component] == 0) continue;
    job.outputs[component] =
        kSink == Sink::scalar ? single_row[component] : reinterpret_cast<float*>(memory + offsets[component]);
  }
  op == Op::sample ? sample_texture(job) : fetch_texels(job);
  for (int component = 0; kSink == Sink::scalar && component < 4; ++component) {
    if (offsets[component] != 0)
      write(memory + (offsets[component] & ~kScalarTag), read<std::uint32_t>(single_row[component]));
  }
  return words.next();
}

HWY_NOINLINE inline const std::byte* write_colour(const std::byte* code, std::byte* memory, TileMask active) {
  Words words(code, memory);
  const TileState& state = state_of(memory);
  write_tile(state, {words.any_source(), words.any_source(), words.any_source(), words.any_source()},
             active & static_cast<TileMask>(state.writable));
  return words.next();
}

template <auto kWork>
FRAGPLAY_HANDLER(call_out) {
  const std::byte* const next = kWork(code, memory, active);
  FRAGPLAY_EACH_ROW(FRAGPLAY_FORGET_ROW)
  FRAGPLAY_GO_TO(next);
}

template <std::uint32_t kKey>
constexpr Handler handler_of() {
  constexpr Variant kVariant = Variant::from_key(kKey);
  constexpr Op op = kVariant.op;
  constexpr bool kScalarFirst = kVariant.places[0] == Place::scalar;
  if constexpr (kVariant.sink == Sink::leave || kVariant.sink == Sink::jump) {
    return exit_block<kKey>;
  } else if constexpr (is_arithmetic(op)) {
    return compute<kKey>;
  } else if constexpr (reads_texture(op)) {
    return call_out<read_texture<op, kVariant.sink>>;
  } else {
    switch (op) {
      case Op::pixel_x: return pixel_position<Op::pixel_x>;
      case Op::pixel_y: return pixel_position<Op::pixel_y>;
      case Op::ddx: return difference_across;
      case Op::quad_first: return spread_over_quad;
      case Op::ddy: return difference_up;
      case Op::lookup: return kScalarFirst ? look_up_scalar : gather<Op::lookup>;
      case Op::load: return kScalarFirst ? access_element<Op::load> : gather<Op::load>;
      case Op::store: return kScalarFirst ? access_element<Op::store> : scatter;
      case Op::clear: return clear_array;
      case Op::discard: return discard;
      case Op::output: return call_out<write_colour>;
      case Op::end: return rejoin;
      case Op::repeat: return repeat;
      case Op::gate: return kScalarFirst ? gate<true> : gate<false>;
      case Op::checkout: return checkout;
      case Op::probe: return probe;
      default: return halt;
    }
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
