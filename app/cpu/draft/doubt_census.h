#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace fragplay::cpu {

// How many guesses there are with each degree of doubt, and so which of them a draft can afford to shade.
class DoubtCensus {
 public:
  void count(int doubt) { ++counts_[(std::bit_cast<std::uint32_t>(static_cast<float>(doubt + 1)) >> 20) - kFirstBin]; }
  void add(const DoubtCensus& other);

  // The least doubt that is worth shading, if `affordable` points are to last for this round and those to come. Each
  // count stands for `weight` points.
  [[nodiscard]] int threshold(double affordable, double weight, int rounds_to_come) const;

 private:
  // A bin is a float's exponent and its first three bits.
  static constexpr int kFirstBin = 127 * 8;
  static constexpr int kBins = 15 * 8 + 1;

  std::array<int, kBins> counts_{};
};

}  // namespace fragplay::cpu
