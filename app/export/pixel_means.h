#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>
#include <vector>

#include "playback/renderer.h"

namespace fragplay {

// Sums of RGBA samples whose channels are of type Value: bytes or floats. With straight alpha, a sample's colour counts
// for as much as it covers, so that what is clear tints nothing.
template <class Value>
class PixelSums {
 public:
  PixelSums(std::size_t pixels, bool has_alpha) : sums_(4 * pixels), has_alpha_(has_alpha) {}

  void clear(std::size_t pixels) { std::fill_n(sums_.begin(), 4 * pixels, 0); }

  // To the pixels from `first` on.
  void add(std::size_t first, const std::uint8_t* samples, std::size_t pixels) {
    const auto* __restrict const values = reinterpret_cast<const Value*>(samples);
    float* __restrict const sums = &sums_[4 * first];
    if (!has_alpha_) {
      for (std::size_t index = 0; index < 4 * pixels; ++index) sums[index] += values[index];
      return;
    }
    for (std::size_t index = 0; index < 4 * pixels; index += 4) {
      const float alpha = values[index + 3];
      for (std::size_t part = 0; part < 3; ++part) sums[index + part] += alpha * values[index + part];
      sums[index + 3] += alpha;
    }
  }

  // Writes `pixels` means, each of `run` neighbouring sums that hold `samples` samples together.
  void write_means(std::size_t pixels, int run, int samples, std::uint8_t* out) const {
    constexpr float kRounding = std::is_integral_v<Value> ? 0.5F : 0;
    auto* const means = reinterpret_cast<Value*>(out);
    const float weight = 1 / static_cast<float>(samples);
    const float* sums = sums_.data();
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
      Vec4 total{};
      for (int sample = 0; sample < run; ++sample, sums += 4) {
        for (int part = 0; part < 4; ++part) total[part] += sums[part];
      }
      const float of_colour = !has_alpha_ ? weight : total[3] != 0 ? 1 / total[3] : 0;
      const Vec4 weights{of_colour, of_colour, of_colour, weight};
      for (int part = 0; part < 4; ++part) {
        means[4 * pixel + part] = static_cast<Value>(total[part] * weights[part] + kRounding);
      }
    }
  }

 private:
  std::vector<float> sums_;
  bool has_alpha_;
};

}  // namespace fragplay
