#include "media/signals.h"

#include <cstring>

#include "media/short_time_fft.h"

namespace fragplay::media {
namespace {

constexpr int kBins = ShortTimeFft::kBins;

bool is_row_of_analyser(Signal signal) { return signal == Signal::levels || signal == Signal::wave; }

void set_texel(TextureData& texture, int column, const Vec4& value) {
  std::memcpy(&texture.texels[column * sizeof value], value.data(), sizeof value);
}

void copy_as_grey(const TextureData& analyser, Signal signal, TextureData& row) {
  const int width = analyser.layout.size.width;
  for (int column = 0; column < width; ++column) {
    const float level = static_cast<float>(analyser.texels[(signal == Signal::wave ? width : 0) + column]) / 255;
    set_texel(row, column, {level, level, level, 1});
  }
}

class AnalyserRow final : public Feed {
 public:
  AnalyserRow(std::shared_ptr<const AudioClip> clip, Signal signal)
      : analyser_(open_spectrum(std::move(clip))), signal_(signal) {
    texture_ = silent_texture(signal);
  }

  bool seek(double seconds) override {
    if (!analyser_->seek(seconds)) return false;
    position_ = analyser_->position();
    copy_as_grey(analyser_->texture(), signal_, texture_);
    return true;
  }

 private:
  std::unique_ptr<Feed> analyser_;
  Signal signal_;
};

ShortTimeFft::Window rectangular_window() {
  ShortTimeFft::Window window{};
  window.fill(2.0F / kBins);
  return window;
}

// The amplitude of each frequency, and what is made of that.
class Amplitudes final : public Feed {
 public:
  Amplitudes(std::shared_ptr<const AudioClip> clip, Signal signal)
      : clip_(std::move(clip)),
        signal_(signal),
        readings_in_loop_(clip_->is_ring ? INT64_MAX
                                         : std::max<std::int64_t>(
                                               1, static_cast<std::int64_t>(clip_->frames()) / kSamplesPerReading)) {
    texture_ = silent_texture(signal);
  }

  bool seek(double seconds) override {
    const std::int64_t now = sample_at(seconds);
    position_ = clip_->position_of(now);
    const std::int64_t last = now / kSamplesPerReading;
    if (last == shown_) return false;
    shown_ = last;
    Bins values = signal_ == Signal::smoothed     ? fft_.smoothed(last, kSmoothing)
                  : signal_ == Signal::integrated ? integral(last)
                                                  : fft_.reading(last);
    for (int bin = 0; bin < kBins; ++bin) {
      if (signal_ == Signal::summed && bin > 0) values[bin] += values[bin - 1];
      set_texel(texture_, bin, {values[bin], 0, 0, 1});
    }
    return true;
  }

 private:
  using Bins = ShortTimeFft::Bins;
  using Totals = std::array<double, kBins>;

  static constexpr float kSmoothing = 0.9F;
  static constexpr float kSmoothingOfIntegral = 0.6F;
  static constexpr double kIntegralWrapsAt = 1024;
  static constexpr int kReadingsKept = 96;  // Older ones weigh under a ten-thousandth together.

  // Of the first `count` readings. It goes on from the last one that was asked for.
  const Totals& total_of(std::int64_t count) {
    if (count < totalled_) {
      total_ = {};
      totalled_ = 0;
    }
    for (; totalled_ < count; ++totalled_) {
      const Bins& amplitudes = fft_.reading(totalled_);
      for (int bin = 0; bin < kBins; ++bin) total_[bin] += amplitudes[bin];
    }
    return total_;
  }

  // The sum of all smoothed readings is that of the readings, less what the smoothing still holds back. Each time
  // through the music counts as the first, so that a far moment takes no longer.
  Bins integral(std::int64_t last) {
    const std::int64_t loops = last / readings_in_loop_;
    if (loops > 0 && !total_of_loop_) total_of_loop_ = total_of(readings_in_loop_);
    const Totals& total = total_of(last % readings_in_loop_ + 1);
    Bins values = fft_.smoothed(last % readings_in_loop_, kSmoothingOfIntegral);
    for (int bin = 0; bin < kBins; ++bin) {
      const double earlier = loops > 0 ? static_cast<double>(loops) * (*total_of_loop_)[bin] : 0;
      const double held_back = values[bin] * kSmoothingOfIntegral / (1 - kSmoothingOfIntegral);
      values[bin] = static_cast<float>(std::fmod(earlier + total[bin] - held_back, kIntegralWrapsAt));
    }
    return values;
  }

  std::shared_ptr<const AudioClip> clip_;
  Signal signal_;
  std::int64_t readings_in_loop_;
  std::int64_t shown_ = -1, totalled_ = 0;
  Totals total_{};
  std::optional<Totals> total_of_loop_;
  ShortTimeFft fft_{clip_, rectangular_window(), kReadingsKept};
};

}  // namespace

TextureData silent_texture(Signal signal) {
  TextureData analyser = silent_texture();
  if (signal == Signal::analyser) return analyser;
  const int width = is_row_of_analyser(signal) ? analyser.layout.size.width : kBins;
  TextureData row{{.format = TexelFormat::rgba32f, .size = {width, 1}}, Bytes(width * sizeof(Vec4))};
  for (int column = 0; column < width; ++column) set_texel(row, column, {0, 0, 0, 1});
  if (is_row_of_analyser(signal)) copy_as_grey(analyser, signal, row);
  return row;
}

std::unique_ptr<Feed> open_signal(std::shared_ptr<const AudioClip> clip, Signal signal) {
  if (signal == Signal::analyser) return open_spectrum(std::move(clip));
  if (is_row_of_analyser(signal)) return std::make_unique<AnalyserRow>(std::move(clip), signal);
  return std::make_unique<Amplitudes>(std::move(clip), signal);
}

}  // namespace fragplay::media
