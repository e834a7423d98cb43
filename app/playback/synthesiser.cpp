#include "playback/synthesiser.h"

#include <algorithm>
#include <cmath>

#include "media/music.h"

namespace fragplay {
namespace {

// The first sample that RunningOrder takes to be at that time or later.
std::int64_t first_sample_from(double seconds) {
  return static_cast<std::int64_t>(std::ceil((std::min(seconds, 1e14) - kTimeMargin) * kSampleRate));
}

bool has_sounding_scene(const Demo& demo) { return demo.show && std::ranges::any_of(demo.show->clips, &Clip::sounds); }

}  // namespace

bool has_sound(const Demo& demo) { return media::has_own_sound(demo.scene) || has_sounding_scene(demo); }

// The sound of one Scene, in its own time.
class Synthesiser::Voice {
 public:
  Voice(std::shared_ptr<const Demo> demo, const Synthesiser& owner)
      : demo_(std::move(demo)), owner_(owner), music_(demo_->scene, owner.decoders_) {}

  // `samples` are zero, and `position` is not negative.
  void compute(std::int64_t position, std::span<std::int16_t> samples) {
    const std::int64_t end_of_pass = has_sound_pass(demo_->scene) ? std::int64_t{kSoundSeconds} * kSampleRate : 0;
    const std::int64_t end = std::min(position + std::ssize(samples) / 2, end_of_pass);
    for (std::int64_t at = position; at < end;) {
      const std::int64_t skipped = at % kSoundChunkSamples;
      const std::int64_t count = std::min(kSoundChunkSamples - skipped, end - at);
      std::copy_n(chunk(static_cast<int>(at / kSoundChunkSamples)) + 2 * skipped, 2 * count,
                  &samples[2 * (at - position)]);
      at += count;
    }
    music_.add_to(samples, position);
  }

 private:
  const std::int16_t* chunk(int index) {
    if (!pass_) pass_.emplace(demo_, owner_.decoders_, *owner_.renderer_, owner_.date_);
    if (index != chunk_index_) pass_->compute(index, chunk_);
    chunk_index_ = index;
    return chunk_.data();
  }

  std::shared_ptr<const Demo> demo_;
  const Synthesiser& owner_;
  media::Music music_;
  std::optional<SoundPass> pass_;
  int chunk_index_ = -1;
  std::array<std::int16_t, 2 * kSoundChunkSamples> chunk_{};
};

Synthesiser::Synthesiser(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Renderer* renderer,
                         Vec4 date)
    : show_(demo->show), decoders_(decoders), renderer_(renderer), date_(date), order_(*demo) {
  if (!show_ || media::has_own_sound(demo->scene)) own_ = std::make_unique<Voice>(demo, *this);
}

Synthesiser::~Synthesiser() = default;

bool Synthesiser::needs_renderer(const Demo& demo) { return has_sound_pass(demo.scene) || has_sounding_scene(demo); }

void Synthesiser::compute(std::int64_t position, std::span<std::int16_t> samples) {
  std::ranges::fill(samples, 0);
  const std::int64_t end = position + std::ssize(samples) / 2;
  for (std::int64_t at = std::max<std::int64_t>(position, 0); at < end;) {
    const double seconds = static_cast<double>(at) / kSampleRate;
    const Slot slot = order_.at(seconds);
    const std::int64_t next = std::clamp(first_sample_from(slot.end), at + 1, end);
    const auto piece = samples.subspan(2 * (at - position), 2 * (next - at));
    if (own_) {
      own_->compute(std::max<std::int64_t>(at - first_sample_from(slot.round_start), 0), piece);
    } else {
      add_scene(slot, slot, at, piece);
      if (slot.number > 0 && slot.progress(seconds) < 1) add_scene(*order_.numbered(slot.number - 1), slot, at, piece);
    }
    at = next;
  }
}

void Synthesiser::add_scene(const Slot& slot, const Slot& lead, std::int64_t position,
                            std::span<std::int16_t> samples) {
  const Clip& clip = show_->clips[slot.clip];
  if (!clip.sounds) return;
  auto& [voiced_clip, voice] = scenes_[slot.number % 2];
  if (!voice || voiced_clip != slot.clip) {
    voice = std::make_unique<Voice>(std::make_shared<const Demo>(demo_of_clip(*show_, clip)), *this);
    voiced_clip = slot.clip;
  }
  std::vector<std::int16_t> sound(samples.size());
  voice->compute(std::max<std::int64_t>(position - first_sample_from(slot.start), 0), sound);
  for (std::int64_t index = 0; index < std::ssize(samples); ++index) {
    const std::int64_t pair = position + index / 2;
    const double progress = lead.progress(static_cast<double>(pair) / kSampleRate);
    const double gain = slot.number == lead.number ? progress : 1 - progress;
    samples[index] = static_cast<std::int16_t>(samples[index] + gain * sound[index]);
  }
}

}  // namespace fragplay
