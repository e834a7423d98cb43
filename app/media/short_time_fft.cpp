#include "media/short_time_fft.h"

#include <algorithm>
#include <cmath>

namespace fragplay::media {

ShortTimeFft::ShortTimeFft(std::shared_ptr<const AudioClip> clip, const Window& window, int history)
    : clip_(std::move(clip)), window_(window), readings_(history) {}

const ShortTimeFft::Bins& ShortTimeFft::reading(std::int64_t number) {
  Reading& slot = readings_[number % std::ssize(readings_)];
  if (slot.number == number) return slot.magnitudes;
  slot.number = number;
  const std::int64_t first = number * kSamplesPerReading - kWindowSamples;
  for (int i = 0; i < kWindowSamples; ++i) samples_[i] = window_[i] * clip_->mono_at(first + i);
  fft_.transform(samples_.data(), bins_.data());
  for (int bin = 0; bin < kBins; ++bin) slot.magnitudes[bin] = std::sqrt(std::norm(bins_[bin]));
  return slot.magnitudes;
}

ShortTimeFft::Bins ShortTimeFft::smoothed(std::int64_t last, float kept) {
  Bins average{};
  for (std::int64_t number = std::max<std::int64_t>(0, last - std::ssize(readings_) + 1); number <= last; ++number) {
    const Bins& magnitudes = reading(number);
    for (int bin = 0; bin < kBins; ++bin) average[bin] = kept * average[bin] + (1 - kept) * magnitudes[bin];
  }
  return average;
}

}  // namespace fragplay::media
