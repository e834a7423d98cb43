#pragma once

#include <array>
#include <complex>
#include <kissfft/kissfft.hh>
#include <memory>
#include <vector>

#include "media/audio.h"

namespace fragplay::media {

inline constexpr int kWindowSamples = 2048;
// Other players smooth from one frame's reading to the next. Readings here lie on a fixed grid, 60 a second, so a
// texture depends on the time alone.
inline constexpr int kSamplesPerReading = kSampleRate / 60;

// The magnitudes of a clip's frequencies, in the window that ends at each reading. It keeps the last `history`.
class ShortTimeFft {
 public:
  static constexpr int kBins = kWindowSamples / 2;
  using Bins = std::array<float, kBins>;
  using Window = std::array<float, kWindowSamples>;

  ShortTimeFft(std::shared_ptr<const AudioClip> clip, const Window& window, int history);

  [[nodiscard]] const Bins& reading(std::int64_t number);
  // The exponential average of the history up to that reading. `kept` is the weight of the past at each step.
  [[nodiscard]] Bins smoothed(std::int64_t last, float kept);

 private:
  struct Reading {
    std::int64_t number = -1;
    Bins magnitudes{};
  };

  std::shared_ptr<const AudioClip> clip_;
  Window window_;
  kissfft<float> fft_{kWindowSamples, false};
  std::array<std::complex<float>, kWindowSamples> samples_, bins_;
  std::vector<Reading> readings_;
};

}  // namespace fragplay::media
