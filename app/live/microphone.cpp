#include "live/microphone.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "audio/stream.h"
#include "media/signals.h"

namespace fragplay::live {
namespace {

constexpr std::size_t kTappedSamples = 2 * std::size_t{kSampleRate};

// Keeps what it hears in a ring buffer, and analyses that as it would a looping music file.
class SoundFeed final : public media::Feed {
 public:
  SoundFeed(std::shared_ptr<SoundTap> tap, Signal signal)
      : tap_(std::move(tap)), signal_(signal), of_ring_(media::open_signal(ring_, signal)) {
    texture_ = media::silent_texture(signal);
  }

  bool seek(double /*seconds*/) override {
    const auto heard = tap_->take(tap_position_);
    if (!heard) {
      if (!std::exchange(is_sounding_, false)) return false;
      texture_ = media::silent_texture(signal_);
      return true;
    }
    for (const std::int16_t sample : *heard) {
      const std::size_t left = 2 * (written_++ % ring_->frames());
      ring_->samples[left] = ring_->samples[left + 1] = sample;
    }
    if (!of_ring_->seek(static_cast<double>(written_) / kSampleRate)) return false;
    texture_ = of_ring_->texture();
    is_sounding_ = true;
    return true;
  }

 private:
  // Signals look back for less than two seconds from anything that is new.
  static constexpr std::size_t kRingFrames = 2 * kTappedSamples;

  std::shared_ptr<SoundTap> tap_;
  Signal signal_;
  std::shared_ptr<media::AudioClip> ring_ =
      std::make_shared<media::AudioClip>(std::vector<std::int16_t>(2 * kRingFrames), true);
  std::unique_ptr<Feed> of_ring_;
  std::int64_t tap_position_ = 0;
  std::size_t written_ = 0;
  bool is_sounding_ = false;
};

}  // namespace

void SoundTap::add(std::span<const std::int16_t> samples) {
  const std::lock_guard lock(mutex_);
  latest_.insert(latest_.end(), samples.begin(), samples.end());
  added_ += std::ssize(samples);
  if (latest_.size() > kTappedSamples) latest_.erase(latest_.begin(), latest_.end() - kTappedSamples);
}

void SoundTap::clear() {
  const std::lock_guard lock(mutex_);
  latest_.clear();
}

std::optional<std::vector<std::int16_t>> SoundTap::take(std::int64_t& position) {
  const std::lock_guard lock(mutex_);
  if (latest_.empty()) return std::nullopt;
  const std::int64_t count = std::min<std::int64_t>(added_ - position, std::ssize(latest_));
  position = added_;
  return std::vector(latest_.end() - count, latest_.end());
}

void record_microphone(SoundTap& tap, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr int kBlockSamples = 512;
  // A device without a clock, such as ALSA's null, gives sound as fast as it is asked. No real one is 1% too fast.
  constexpr std::chrono::microseconds kLeastBlockTime{kBlockSamples * 990'000 / kSampleRate};
  constexpr std::chrono::milliseconds kLongestBacklog{250};

  std::array<std::int16_t, kBlockSamples> block{};
  const audio::Stream stream(audio::Stream::Kind::mono_input);
  stream.check(Pa_StartStream(stream.get()));
  for (Clock::time_point earliest = Clock::now(); !stop.stop_requested();) {
    stream.check(Pa_ReadStream(stream.get(), block.data(), block.size()));
    tap.add(block);
    earliest = std::max(earliest, Clock::now() - kLongestBacklog) + kLeastBlockTime;
    std::this_thread::sleep_until(earliest);
  }
}

std::unique_ptr<media::Feed> open_sound_feed(std::shared_ptr<SoundTap> tap, Signal signal) {
  return std::make_unique<SoundFeed>(std::move(tap), signal);
}

}  // namespace fragplay::live
