#pragma once

#include <bit>

#include "cpu/simd/kernels.h"

// Each handler does one instruction for a whole tile, then jumps to the next one's. It passes on the next words of
// code, and the accumulator in eight vector registers. They are all separate and raw because arrays and wrappers of
// them end up in memory.
namespace fragplay::cpu::FRAGPLAY_SIMD {

using Raw = decltype(Floats::raw);

// On x86-64 the System V convention holds everywhere: Microsoft's would pass the vectors on the stack, and rule out
// the jumps.
#if HWY_ARCH_X86_64
#define FRAGPLAY_HANDLER_ABI __attribute__((sysv_abi))
#else
#define FRAGPLAY_HANDLER_ABI
#endif

#define FRAGPLAY_HANDLER(name)                                                                                 \
  FRAGPLAY_HANDLER_ABI void name(                                                                              \
      [[maybe_unused]] const CodeWord* code, [[maybe_unused]] std::byte* memory, [[maybe_unused]] CodeWord w0, \
      [[maybe_unused]] CodeWord w1, [[maybe_unused]] CodeWord w2, [[maybe_unused]] CodeWord w3,                \
      [[maybe_unused]] Raw r0, [[maybe_unused]] Raw r1, [[maybe_unused]] Raw r2, [[maybe_unused]] Raw r3,      \
      [[maybe_unused]] Raw r4, [[maybe_unused]] Raw r5, [[maybe_unused]] Raw r6, [[maybe_unused]] Raw r7)
#define FRAGPLAY_EACH_ROW(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)

#define FRAGPLAY_THIS_INSTRUCTION EncodedStep(code, memory, {w0, w1, w2, w3})
#define FRAGPLAY_RUN(step)                                                                                            \
  (step).handler()((step).code(), memory, (step).word(0), (step).word(1), (step).word(2), (step).word(3), r0, r1, r2, \
                   r3, r4, r5, r6, r7)
#define FRAGPLAY_GO_TO(instruction)                \
  do {                                             \
    const EncodedStep then = (instruction);        \
    [[clang::musttail]] return FRAGPLAY_RUN(then); \
  } while (false)

using Handler = FRAGPLAY_HANDLER((*));

HWY_INLINE TileState& state_of(std::byte* memory) { return *reinterpret_cast<TileState*>(memory); }
HWY_INLINE TileMask active_pixels(std::byte* memory) { return static_cast<TileMask>(state_of(memory).active); }

// The places of all handlers are counted from this one's.
inline FRAGPLAY_HANDLER(halt) { state_of(memory).stop = Stop::finished; }

// Decodes an instruction: see encoding.h. Its numbers must be read in order, and all before next().
class EncodedStep {
 public:
  HWY_INLINE EncodedStep(const CodeWord* code, std::byte* memory, const std::array<CodeWord, kLookahead>& words)
      : code_(code), memory_(memory), words_(words) {}
  HWY_INLINE EncodedStep(const CodeWord* code, std::byte* memory)
      : EncodedStep(code, memory, {code[0], code[1], code[2], code[3]}) {}

  [[nodiscard]] HWY_INLINE const CodeWord* code() const { return code_; }
  [[nodiscard]] HWY_INLINE CodeWord word(int index) const { return index < kLookahead ? words_[index] : code_[index]; }
  [[nodiscard]] HWY_INLINE Handler handler() const {
    const std::intptr_t distance = static_cast<std::int64_t>(words_[0]) >> kOperandBits;
    return std::bit_cast<Handler>(std::bit_cast<std::intptr_t>(&halt) + distance);
  }

  template <Field kField>
  [[nodiscard]] HWY_INLINE float* operand() const {
    constexpr unsigned kBytes = sizeof(float) * (kField.place == Place::vector ? kTilePixels : 1);
    constexpr CodeWord kBits = ((CodeWord{1} << kField.width) - 1) * kBytes;
    std::byte* const lowest = memory_ + std::ptrdiff_t{kField.first()} * kBytes;
    std::byte* const place = lowest + (std::rotr(words_[0], kField.position - std::countr_zero(kBytes)) & kBits);
    return kField.place == Place::vector ? as_rows(place) : reinterpret_cast<float*>(place);
  }

  HWY_INLINE std::uint32_t number() {
    const int index = numbers_read_++;
    return static_cast<std::uint32_t>(word(1 + index / 2) >> index % 2 * 32);
  }
  HWY_INLINE Offset offset() { return static_cast<Offset>(number()); }
  HWY_INLINE std::byte* scalar() { return memory_ + offset(); }
  HWY_INLINE float* address() { return as_rows(scalar()); }
  HWY_INLINE const CodeWord* target() { return code_ + offset(); }

  [[nodiscard]] HWY_INLINE EncodedStep next() const {
    const int length = 1 + (numbers_read_ + 1) / 2;
    return {code_ + length, memory_, {word(length), word(length + 1), word(length + 2), word(length + 3)}};
  }

 private:
  static HWY_INLINE float* as_rows(std::byte* place) {
    auto* rows = reinterpret_cast<float*>(place);
    asm("" : "+r"(rows));  // one addition here, instead of an indexed address in each of eight rows
    return rows;
  }

  const CodeWord* code_;
  std::byte* memory_;
  std::array<CodeWord, kLookahead> words_;
  int numbers_read_ = 0;
};

// One operand of an arithmetic instruction, wherever it is.
template <Field kField>
class Input {
 public:
  HWY_INLINE explicit Input(const EncodedStep& instruction) {
    if constexpr (kField.place == Place::vector) rows_ = instruction.operand<kField>();
    if constexpr (kField.place == Place::scalar) broadcast_ = splat(read<float>(instruction.operand<kField>()));
  }

  [[nodiscard]] HWY_INLINE Floats row([[maybe_unused]] int index, [[maybe_unused]] Raw accumulator) const {
    if constexpr (kField.place == Place::vector) {
      return hn::Load(kFloats, rows_ + index * kLanes);
    } else if constexpr (kField.place == Place::scalar) {
      return broadcast_;
    } else {
      return Floats{accumulator};
    }
  }

 private:
  const float* rows_ = nullptr;
  Floats broadcast_ = splat(0);
};

// The active pixels as a mask for each row.
class ActiveRows {
 public:
  HWY_INLINE explicit ActiveRows(std::byte* memory)
      : bits_(reinterpret_cast<const std::byte*>(&state_of(memory).active)) {
    for (int word = 0; word < kWords; ++word) words_[word] = splat_int(read<std::int32_t>(bits_ + 4 * word));
  }

  template <int kRow>
  [[nodiscard]] HWY_INLINE Lanes lanes() const {
    if constexpr (kLanes == kMostLanes) {
      return lanes_of(read<std::uint16_t>(bits_ + 2 * kRow));
    } else {
      HWY_ALIGN static constexpr std::array kBits = [] {
        std::array<std::uint32_t, kLanes> bits{};
        for (int lane = 0; lane < kLanes; ++lane) bits[lane] = 1U << (kRow * kLanes + lane) % 32;
        return bits;
      }();
      return lanes_where(hn::TestBit(uints(words_[kRow * kLanes / 32]), hn::Load(kUints, kBits.data())));
    }
  }

 private:
  static constexpr int kWords = kTilePixels / 32;
  const std::byte* bits_;
  Ints words_[kWords];
};

// Stores the accumulator to a register: all of it, or the active pixels.
#define FRAGPLAY_STORE_ROW(n) hn::Store(Floats{r##n}, kFloats, to + (n) * kLanes);
#define FRAGPLAY_MERGE_ROW(n) merge_row<n>(to + (n) * kLanes, Floats{r##n}, active);

template <int kRow>
HWY_INLINE void merge_row(float* to, Floats row, const ActiveRows& active) {
  if constexpr (kLanes == kMostLanes) {
    hn::BlendedStore(row, active.lanes<kRow>(), kFloats, to);
  } else {  // narrower masked stores are slow, or missing
    hn::Store(hn::IfThenElse(active.lanes<kRow>(), row, hn::Load(kFloats, to)), kFloats, to);
  }
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
