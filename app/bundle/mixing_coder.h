#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace fragplay::bundle {

// A binary arithmetic coder whose odds come from context mixing: each of several contexts remembers how a decision
// went before, and a small online network weighs their opinions. It is all in integers, and every constant is part of
// the bundle format.
//
// Encoding and decoding make the same calls. Each takes the value to encode, which a decoder ignores, and returns the
// value that was coded.
class MixingCoder {
 public:
  static constexpr std::size_t kContexts = 8;
  static constexpr std::size_t kMixers = 8;
  using Contexts = std::array<std::uint32_t, kContexts>;

  // `content_bytes` sizes the memory of contexts. A decoder is given `coded`.
  explicit MixingCoder(std::size_t content_bytes);
  MixingCoder(std::size_t content_bytes, ByteView coded);

  // Starts a symbol. Its decisions are predicted from these contexts and from its decisions so far.
  void begin(const Contexts& contexts);
  // Decisions of one nature should share a `mixer`.
  bool bit(bool value, std::size_t mixer);
  std::uint32_t bits(std::uint32_t value, int count, std::size_t mixer);
  // Any number: how many digits it has, then those.
  std::uint32_t number(std::uint32_t value, std::size_t mixer);

  // The encoder's output.
  [[nodiscard]] Bytes finish();

 private:
  static constexpr std::uint8_t kMostCount = 7;  // low, so that a memory keeps adapting

  struct Memory {
    std::int16_t leaning;  // the chance of a one less a half, in 65536ths
    std::uint8_t count;
    std::uint8_t check;  // tells the contexts that share a place apart
  };
  using Weights = std::array<std::array<std::int32_t, kMostCount + 1>, kContexts>;  // by context and count

  bool code(bool value, std::uint32_t chance);
  std::uint8_t next_input();

  std::vector<Memory> memories_;
  std::array<Weights, kMixers> weights_{};
  Contexts contexts_{};
  std::uint32_t path_ = 0;

  bool decoding_ = false;
  std::uint32_t low_ = 0, high_ = UINT32_MAX;
  std::uint32_t point_ = 0;  // where the input lies between those
  ByteView input_;
  Bytes output_;
};

[[nodiscard]] constexpr std::uint32_t mix_hash(std::uint32_t hash, std::uint32_t more) {
  hash = (hash + more + 1) * 0x9e3779b1U;
  return hash ^ hash >> 15;
}

}  // namespace fragplay::bundle
