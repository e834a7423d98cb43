#include "bundle/mixing_coder.h"

#include <algorithm>
#include <bit>

namespace fragplay::bundle {
namespace {

constexpr int kMostLogit = 2047;     // logits are in 256ths
constexpr int kFirstWeight = 16384;  // weights are in 65536ths
constexpr int kLearningShift = 14;

struct Logistic {
  std::array<std::uint16_t, 2 * kMostLogit + 1> chances{};  // in 65536ths, from the least logit
  std::array<std::int16_t, 4096> logits{};                  // by chance in 4096ths

  Logistic() {
    constexpr std::uint64_t kOne = std::uint64_t{1} << 32;
    constexpr std::uint64_t kStep = 4278222805;  // exp(-1 / 256)
    std::uint64_t odds_against = kOne;
    for (int logit = 0; logit <= kMostLogit; ++logit, odds_against = odds_against * kStep >> 32) {
      const auto chance = static_cast<std::uint16_t>((kOne << 16) / (kOne + odds_against));
      chances[kMostLogit + logit] = chance;
      chances[kMostLogit - logit] = static_cast<std::uint16_t>(65536 - chance);
    }
    int place = 0;
    for (int chance = 0; chance < 4096; ++chance) {
      while (place < 2 * kMostLogit && chances[place] < 16 * chance + 8) ++place;
      logits[chance] = static_cast<std::int16_t>(place - kMostLogit);
    }
  }
};

const Logistic& logistic() {
  static const Logistic tables;
  return tables;
}

}  // namespace

MixingCoder::MixingCoder(std::size_t content_bytes)
    : memories_(std::bit_ceil(std::clamp<std::size_t>(32 * content_bytes, 1024, 1 << 20))) {
  for (Weights& weights : weights_) {
    for (auto& by_confidence : weights) by_confidence.fill(kFirstWeight);
  }
}

MixingCoder::MixingCoder(std::size_t content_bytes, ByteView coded) : MixingCoder(content_bytes) {
  decoding_ = true;
  input_ = coded;
  for (int i = 0; i < 4; ++i) point_ = point_ << 8 | next_input();
}

void MixingCoder::begin(const Contexts& contexts) {
  for (std::uint32_t i = 0; i < kContexts; ++i) contexts_[i] = mix_hash(mix_hash(contexts[i], 0), i);
  path_ = 0;
}

bool MixingCoder::bit(bool value, std::size_t mixer) {
  const Logistic& tables = logistic();
  std::array<Memory*, kContexts> memories{};
  std::array<std::int32_t*, kContexts> weights{};
  std::array<std::int32_t, kContexts> opinions{};
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < kContexts; ++i) {
    const std::uint32_t hash = mix_hash(contexts_[i], path_);
    const auto check = static_cast<std::uint8_t>(hash >> 24);
    Memory& memory = memories_[hash & (memories_.size() - 1)];
    if (memory.check != check) memory = {0, 0, check};
    memories[i] = &memory;
    weights[i] = &weights_[mixer][i][memory.count];
    opinions[i] = tables.logits[(memory.leaning + 32768) >> 4];
    sum += std::int64_t{*weights[i]} * opinions[i];
  }
  const int chance = tables.chances[kMostLogit + std::clamp<std::int64_t>(sum >> 16, -kMostLogit, kMostLogit)];
  value = code(value, chance);

  constexpr std::int32_t kMostWeight = 1 << 20;
  const int error = (value ? 65536 : 0) - chance;
  for (std::size_t i = 0; i < kContexts; ++i) {
    *weights[i] = std::clamp(*weights[i] + (opinions[i] * error >> kLearningShift), -kMostWeight, kMostWeight);
    Memory& memory = *memories[i];
    memory.leaning = static_cast<std::int16_t>(memory.leaning + 4 * ((value ? 32767 : -32768) - memory.leaning) /
                                                                    (4 * memory.count + 5));
    if (memory.count < kMostCount) ++memory.count;
  }
  path_ = mix_hash(path_, value);
  return value;
}

std::uint32_t MixingCoder::bits(std::uint32_t value, int count, std::size_t mixer) {
  std::uint32_t coded = 0;
  while (count-- > 0) coded = coded << 1 | static_cast<std::uint32_t>(bit((value >> count & 1) != 0, mixer));
  return coded;
}

std::uint32_t MixingCoder::number(std::uint32_t value, std::size_t mixer) {
  constexpr std::uint32_t kLong = 15;  // and more digits than this take further decisions
  const auto digits = static_cast<std::uint32_t>(std::bit_width(value));
  std::uint32_t coded = bits(std::min(digits, kLong), 4, mixer);
  if (coded == kLong) coded = std::min(kLong + bits(digits - kLong, 5, mixer), 32U);
  return coded == 0 ? 0 : 1U << (coded - 1) | bits(value, static_cast<int>(coded - 1), mixer + 1);
}

bool MixingCoder::code(bool value, std::uint32_t chance) {
  const std::uint32_t split = low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * chance >> 16);
  if (decoding_) value = point_ <= split;
  if (value) {
    high_ = split;
  } else {
    low_ = split + 1;
  }
  for (; low_ >> 24 == high_ >> 24; low_ <<= 8, high_ = high_ << 8 | 255) {
    if (decoding_) {
      point_ = point_ << 8 | next_input();
    } else {
      output_.push_back(static_cast<std::uint8_t>(low_ >> 24));
    }
  }
  return value;
}

// Zeros follow the input.
std::uint8_t MixingCoder::next_input() {
  if (input_.empty()) return 0;
  const std::uint8_t byte = input_.front();
  input_ = input_.subspan(1);
  return byte;
}

Bytes MixingCoder::finish() {
  output_.push_back(static_cast<std::uint8_t>(high_ >> 24));
  return std::move(output_);
}

}  // namespace fragplay::bundle
