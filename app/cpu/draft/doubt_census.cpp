#include "cpu/draft/doubt_census.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fragplay::cpu {
namespace {

// A point of the next round stands for half as many pixels, so it is taken to need a doubt this many bins higher.
// Points on an edge grow in number by the root of 2 a round, and doubts on a smooth surface fade. Both were fitted on
// real shaders.
constexpr int kBinsARound = 7;
constexpr double kGrowthARound = 1.4;

}  // namespace

void DoubtCensus::add(const DoubtCensus& other) {
  for (int bin = 0; bin < kBins; ++bin) counts_[bin] += other.counts_[bin];
}

int DoubtCensus::threshold(double affordable, double weight, int rounds_to_come) const {
  const auto least_doubt_in = [](int bin) { return std::bit_cast<float>((bin + kFirstBin) << 20) - 1; };
  std::array<double, kBins + 1> from_bin_up{};
  double cost_above = 0;
  for (int bin = kBins - 1; bin >= 0; --bin) {
    from_bin_up[bin] = from_bin_up[bin + 1] + weight * counts_[bin];
    double cost = 0;
    for (int round = rounds_to_come; round >= 0; --round) {
      cost = cost * kGrowthARound + from_bin_up[std::min(bin + round * kBinsARound, kBins)];
    }
    if (cost > std::max(affordable, 0.0)) {
      const double left_out = (cost - std::max(affordable, 0.0)) / (cost - cost_above);
      const double doubt = std::ceil(least_doubt_in(bin) + left_out * (least_doubt_in(bin + 1) - least_doubt_in(bin)));
      return static_cast<int>(std::min<double>(doubt, std::numeric_limits<std::int16_t>::max()));
    }
    cost_above = cost;
  }
  return 0;
}

}  // namespace fragplay::cpu
