#include "media/spectrum.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <kissfft/kissfft.hh>
#include <numbers>

namespace fragplay::media {
namespace {

constexpr int kAudioColumns = 512;
// Older readings than these weigh less than the darkest level shown.
constexpr int kReadingsKept = 48;
constexpr float kSmoothing = 0.8F;

std::uint8_t level_byte(float level) { return static_cast<std::uint8_t>(std::clamp(level, 0.0F, 255.0F)); }

class Spectrum final : public Feed {
 public:
  explicit Spectrum(std::shared_ptr<const AudioClip> clip) : clip_(std::move(clip)) {
    texture_ = silent_texture();
    for (int i = 0; i < kWindowSamples; ++i) {
      const double angle = 2 * std::numbers::pi * i / kWindowSamples;
      blackman_[i] = static_cast<float>((0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle)) / kWindowSamples);
    }
  }

  bool seek(double seconds) override {
    const auto now = sample_at(seconds);
    if (now == shown_) return false;
    shown_ = now;
    position_ = clip_->position_of(now);

    Bins smoothed{};
    const std::int64_t last = now / kSamplesPerReading;
    for (std::int64_t number = std::max<std::int64_t>(0, last - kReadingsKept + 1); number <= last; ++number) {
      const Bins& bins = reading(number);
      for (int i = 0; i < kAudioColumns; ++i) smoothed[i] = kSmoothing * smoothed[i] + (1 - kSmoothing) * bins[i];
    }
    for (int i = 0; i < kAudioColumns; ++i) {
      texture_.texels[i] = level_byte(255 * (20 * std::log10(smoothed[i] + 1e-10F) + 100) / 70);
      texture_.texels[kAudioColumns + i] = level_byte(128 * (1 + clip_->mono_at(now - kWindowSamples + i)));
    }
    return true;
  }

 private:
  using Bins = std::array<float, kAudioColumns>;
  struct Reading {
    std::int64_t number = -1;
    Bins magnitudes{};
  };

  const Bins& reading(std::int64_t number) {
    Reading& slot = readings_[number % kReadingsKept];
    if (slot.number == number) return slot.magnitudes;
    slot.number = number;
    const std::int64_t first = number * kSamplesPerReading - kWindowSamples;
    for (int i = 0; i < kWindowSamples; ++i) windowed_[i] = blackman_[i] * clip_->mono_at(first + i);
    fft_.transform(windowed_.data(), bins_.data());
    for (int i = 0; i < kAudioColumns; ++i) slot.magnitudes[i] = std::sqrt(std::norm(bins_[i]));
    return slot.magnitudes;
  }

  std::shared_ptr<const AudioClip> clip_;
  std::int64_t shown_ = -1;
  kissfft<float> fft_{kWindowSamples, false};
  std::array<float, kWindowSamples> blackman_{};
  std::array<std::complex<float>, kWindowSamples> windowed_, bins_;
  std::vector<Reading> readings_{kReadingsKept};
};

}  // namespace

TextureData silent_texture() {
  TextureData texture{{.format = TexelFormat::r8, .size = {kAudioColumns, 2}}, Bytes(kAudioColumns, 0)};
  texture.texels.resize(texture.layout.byte_count(), 128);
  return texture;
}

std::unique_ptr<Feed> open_spectrum(std::shared_ptr<const AudioClip> clip) {
  return std::make_unique<Spectrum>(std::move(clip));
}

}  // namespace fragplay::media
