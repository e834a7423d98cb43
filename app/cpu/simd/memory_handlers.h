#pragma once

#include "cpu/simd/handler.h"
#include "cpu/simd/texture_reads.h"
#include "cpu/simd/tile_output.h"
#include "cpu/storage_images.h"

// The handlers of tables, arrays and textures. Every index is clamped, since an idle pixel's may be anything. A table
// runs upwards in memory, and an array downwards, as all registers do.
namespace fragplay::cpu::FRAGPLAY_SIMD {

HWY_INLINE std::size_t clamped_index(const void* index, std::uint32_t length) {
  const auto wanted = read<std::uint32_t>(index);
  return wanted < length ? wanted : length - 1;
}

HWY_INLINE Ints clamped_indices(Raw indices, std::uint32_t length) {
  return ints(hn::Min(uints(Floats{indices}), hn::Set(kUints, length - 1)));
}

inline FRAGPLAY_HANDLER(look_up_scalar) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const std::byte* const index = instruction.scalar();
  std::byte* const result = instruction.scalar();
  const float* const table = instruction.address();
  write(result, read<std::uint32_t>(table + clamped_index(index, instruction.number())));
  FRAGPLAY_GO_TO(instruction.next());
}

template <Opcode op>
FRAGPLAY_HANDLER(gather) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const float* const first = instruction.address();
  const std::uint32_t length = instruction.number();
  const auto gather_row = [&](int row, Raw wanted) {
    const Ints indices = clamped_indices(wanted, length);
    if constexpr (op == Opcode::lookup) return hn::GatherIndex(kFloats, first, indices);
    const Ints registers = hn::ShiftLeft<std::countr_zero(unsigned{kTilePixels})>(indices);
    return hn::GatherIndex(kFloats, first + row * kLanes, hn::Sub(lane_numbers(), registers));
  };
#define FRAGPLAY_ROW(n) r##n = gather_row(n, r##n).raw;
  FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  FRAGPLAY_GO_TO(instruction.next());
}

// At an index that all pixels share.
template <Opcode op>
FRAGPLAY_HANDLER(access_element) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const std::byte* const index = instruction.scalar();
  float* const first = instruction.address();
  float* const to = first - clamped_index(index, instruction.number()) * kTilePixels;
  if constexpr (op == Opcode::load) {
#define FRAGPLAY_ROW(n) r##n = hn::Load(kFloats, to + (n) * kLanes).raw;
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  } else {
    const ActiveRows active(memory);
    FRAGPLAY_EACH_ROW(FRAGPLAY_MERGE_ROW)
  }
  FRAGPLAY_GO_TO(instruction.next());
}

inline FRAGPLAY_HANDLER(scatter) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const float* const indices = instruction.address();
  float* const first = instruction.address();
  const std::uint32_t length = instruction.number();
  const TileMask active = active_pixels(memory);
  float* const to = state_of(memory).accumulator.data();
  FRAGPLAY_EACH_ROW(FRAGPLAY_STORE_ROW)
  for (int start = 0; start < kTilePixels; start += 64) {
    for (auto pixels = static_cast<std::uint64_t>(active >> start); pixels != 0; pixels &= pixels - 1) {
      const int pixel = start + std::countr_zero(pixels);
      write(first - clamped_index(indices + pixel, length) * kTilePixels + pixel, read<std::uint32_t>(to + pixel));
    }
  }
  FRAGPLAY_GO_TO(instruction.next());
}

inline FRAGPLAY_HANDLER(clear_array) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  float* element = instruction.address();
  for (std::uint32_t left = instruction.number(); left > 0; --left, element -= kTilePixels) {
    asm("" : "+r"(element));  // else this becomes a call of memset, around which the accumulator is spilled
#define FRAGPLAY_ROW(n) hn::Store(splat(0), kFloats, element + (n) * kLanes);
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  FRAGPLAY_GO_TO(instruction.next());
}

// For an operand that a head's field cannot reach. It leaves the accumulator alone.
template <Place kPlace>
FRAGPLAY_HANDLER(move_operand) {
  EncodedStep instruction = FRAGPLAY_THIS_INSTRUCTION;
  const float* const from = instruction.address();
  float* const to = instruction.address();
  if constexpr (kPlace == Place::scalar) {
    write(to, read<std::uint32_t>(from));
  } else {
#define FRAGPLAY_ROW(n) hn::Store(hn::Load(kFloats, from + (n) * kLanes), kFloats, to + (n) * kLanes);
    FRAGPLAY_EACH_ROW(FRAGPLAY_ROW)
#undef FRAGPLAY_ROW
  }
  FRAGPLAY_GO_TO(instruction.next());
}

// The work on textures is in functions of its own, as a handler whose locals escape cannot end in a jump. Each returns
// the next instruction.

HWY_INLINE std::array<RowSource, 4> four_sources(EncodedStep& instruction, const std::byte* memory) {
  const auto source = [&] { return RowSource(memory, instruction.offset()); };
  return {source(), source(), source(), source()};
}

template <Opcode op, Sink kSink>
HWY_NOINLINE const CodeWord* read_texture(const CodeWord* code, std::byte* memory) {
  EncodedStep instruction(code, memory);
  const std::array inputs = four_sources(instruction, memory);
  const std::array offsets{instruction.offset(), instruction.offset(), instruction.offset(), instruction.offset()};
  const BoundTexture& texture = state_of(memory).channels[instruction.number()];
  const auto options = std::bit_cast<SampleOptions>(instruction.number());
  TextureRead job{texture, inputs, {}, options, RowBits(kSink == Sink::scalar ? kWholeRow : active_pixels(memory))};
  HWY_ALIGN float single_row[4][kLanes];
  for (int component = 0; component < 4; ++component) {
    if (offsets[component] == 0) continue;
    job.outputs[component] =
        kSink == Sink::scalar ? single_row[component] : reinterpret_cast<float*>(memory + offsets[component]);
  }
  op == Opcode::sample ? sample_texture(job) : fetch_texels(job);
  for (int component = 0; kSink == Sink::scalar && component < 4; ++component) {
    if (offsets[component] != 0)
      write(memory + (offsets[component] & ~kScalarTag), read<std::uint32_t>(single_row[component]));
  }
  return instruction.next().code();
}

HWY_NOINLINE inline const CodeWord* write_colour(const CodeWord* code, std::byte* memory) {
  EncodedStep instruction(code, memory);
  const TileState& state = state_of(memory);
  write_tile(state, four_sources(instruction, memory), static_cast<TileMask>(state.active & state.writable));
  return instruction.next().code();
}

HWY_NOINLINE inline const CodeWord* access_storage(const CodeWord* code, std::byte* memory) {
  EncodedStep instruction(code, memory);
  const std::array inputs{instruction.offset(), instruction.offset(), instruction.offset(), instruction.offset()};
  const std::array outputs{instruction.offset(), instruction.offset(), instruction.offset(), instruction.offset()};
  const Level& image = state_of(memory).storage[instruction.number()];
  access_storage_image({image, static_cast<Access>(instruction.number()), inputs, outputs[0]}, memory);
  return instruction.next().code();
}

template <auto kWork>
FRAGPLAY_HANDLER(call_out) {
  const CodeWord* const next = kWork(code, memory);
  // The call has clobbered the vector registers, and the accumulator need not be kept across it.
  r0 = r1 = r2 = r3 = r4 = r5 = r6 = r7 = splat(0).raw;
  FRAGPLAY_GO_TO(EncodedStep(next, memory));
}

}  // namespace fragplay::cpu::FRAGPLAY_SIMD
