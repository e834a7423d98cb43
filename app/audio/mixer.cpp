#include "audio/mixer.h"

#include <algorithm>

namespace fragplay::audio {

Mixer::Mixer(const std::shared_ptr<const Demo>& demo, Vec4 date, Setup setup) : setup_(std::move(setup)) {
  const auto report = [this](const std::exception& error) { setup_.notify(std::string("no sound: ") + error.what()); };
  try {
    if (Synthesiser::needs_renderer(*demo)) renderer_ = setup_.create_renderer();
    synthesiser_.emplace(demo, setup_.decoders, renderer_.get(), date);
  } catch (const std::exception& error) {
    report(error);
    return;
  }
  ended_ = false;
  thread_ = std::thread([this, report] {
    try {
      synthesise();
    } catch (const Cancelled&) {
      return;
    } catch (const std::exception& error) {
      report(error);
    }
    const std::lock_guard lock(mutex_);
    ended_ = true;
  });
}

Mixer::~Mixer() {
  if (!thread_.joinable()) return;
  if (renderer_) renderer_->cancel();
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

std::int64_t Mixer::missing_chunk() const {
  for (std::int64_t index = first_wanted_; index < first_wanted_ + std::ssize(chunks_); ++index) {
    if (chunks_[index % chunks_.size()].index != index) return index;
  }
  return -1;
}

void Mixer::synthesise() {
  std::vector<std::int16_t> samples;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return ended_ || missing_chunk() >= 0; });
    if (ended_) return;
    const std::int64_t index = missing_chunk();
    lock.unlock();
    samples.resize(2 * kSoundChunkSamples);
    synthesiser_->compute(index * kSoundChunkSamples, samples);
    lock.lock();
    Chunk& chunk = chunks_[index % chunks_.size()];
    chunk.index = index;
    chunk.samples.swap(samples);
  }
}

bool Mixer::prepare(std::int64_t position) {
  const std::lock_guard lock(mutex_);
  first_wanted_ = std::max<std::int64_t>(position, 0) / kSoundChunkSamples;
  if (missing_chunk() >= 0) changed_.notify_one();
  return ended_ || missing_chunk() != first_wanted_;
}

void Mixer::mix(std::int64_t position, std::span<std::int16_t> samples) {
  constexpr int kMissedTooLong = 2 * kSampleRate;
  const bool ready = prepare(position);
  if (missed_samples_ < kMissedTooLong) {
    missed_samples_ = ready ? 0 : missed_samples_ + std::ssize(samples) / 2;
    if (missed_samples_ >= kMissedTooLong) setup_.notify("the Sound pass is stuck, or too slow to be heard");
  }
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::int64_t at = 2 * position + static_cast<std::int64_t>(i);  // counting left and right apart
    const std::int64_t index = std::max<std::int64_t>(at, 0) / (2 * kSoundChunkSamples);
    const Chunk& chunk = chunks_[index % chunks_.size()];
    const bool sounds = chunk.index == index && at >= 0;
    samples[i] = sounds ? chunk.samples[at % chunk.samples.size()] : std::int16_t{0};
  }
}

}  // namespace fragplay::audio
