#include "audio/mixer.h"

#include <algorithm>

#include "media/texture.h"
#include "playback/sound_pass.h"

namespace fragplay::audio {

bool has_sound(const Scene& scene) {
  const auto is_heard = [](const Media& media) {
    return media::is_audio(media.kind) && media.state == MediaState::file;
  };
  return has_sound_pass(scene) || std::ranges::any_of(scene.media, is_heard);
}

Mixer::Mixer(const std::shared_ptr<const Demo>& demo, Vec4 date, Setup setup) : setup_(std::move(setup)) {
  const auto report = [this](const std::exception& error) { setup_.notify(std::string("no sound: ") + error.what()); };
  try {
    music_ = media::Music(demo->scene, setup_.decoders);
    if (!has_sound_pass(demo->scene)) return;
    renderer_ = setup_.create_renderer();
  } catch (const std::exception& error) {
    report(error);
    return;
  }
  ended_ = false;
  thread_ = std::thread([this, demo, date, report] {
    try {
      synthesise(demo, date);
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
  renderer_->cancel();
  {
    const std::lock_guard lock(mutex_);
    ended_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

int Mixer::missing_chunk() const {
  const std::int64_t end = std::min<std::int64_t>(first_wanted_ + std::ssize(chunks_), kSoundChunks);
  for (std::int64_t index = first_wanted_; index < end; ++index) {
    if (chunks_[index % chunks_.size()].index != index) return static_cast<int>(index);
  }
  return -1;
}

void Mixer::synthesise(const std::shared_ptr<const Demo>& demo, Vec4 date) {
  SoundPass pass(demo, setup_.decoders, *renderer_, date);
  std::vector<std::int16_t> samples;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return ended_ || missing_chunk() >= 0; });
    if (ended_) return;
    const int index = missing_chunk();
    lock.unlock();
    samples.resize(2 * kSoundChunkSamples);
    pass.compute(index, samples);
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
    const bool sounds = chunk.index == index && at >= 0 && at < 2 * kSoundSeconds * kSampleRate;
    samples[i] = sounds ? chunk.samples[at % chunk.samples.size()] : std::int16_t{0};
  }
  music_.add_to(samples, position);
}

}  // namespace fragplay::audio
