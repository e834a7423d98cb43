#include "media/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "media/short_time_fft.h"

namespace fragplay::media {
namespace {

constexpr int kAudioColumns = 512;
// Older readings than these weigh less than the darkest level shown.
constexpr int kReadingsKept = 48;
constexpr float kSmoothing = 0.8F;

std::uint8_t level_byte(float level) { return static_cast<std::uint8_t>(std::clamp(level, 0.0F, 255.0F)); }

ShortTimeFft::Window blackman_window() {
  ShortTimeFft::Window window{};
  for (int i = 0; i < kWindowSamples; ++i) {
    const double angle = 2 * std::numbers::pi * i / kWindowSamples;
    window[i] = static_cast<float>((0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle)) / kWindowSamples);
  }
  return window;
}

class Spectrum final : public Feed {
 public:
  explicit Spectrum(std::shared_ptr<const AudioClip> clip) : clip_(std::move(clip)) { texture_ = silent_texture(); }

  bool seek(double seconds) override {
    const auto now = sample_at(seconds);
    if (now == shown_) return false;
    shown_ = now;
    position_ = clip_->position_of(now);

    const ShortTimeFft::Bins smoothed = fft_.smoothed(now / kSamplesPerReading, kSmoothing);
    for (int i = 0; i < kAudioColumns; ++i) {
      texture_.texels[i] = level_byte(255 * (20 * std::log10(smoothed[i] + 1e-10F) + 100) / 70);
      texture_.texels[kAudioColumns + i] = level_byte(128 * (1 + clip_->mono_at(now - kWindowSamples + i)));
    }
    return true;
  }

 private:
  std::shared_ptr<const AudioClip> clip_;
  std::int64_t shown_ = -1;
  ShortTimeFft fft_{clip_, blackman_window(), kReadingsKept};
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
