#include "export/soundtrack.h"

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "playback/sound_pass.h"

namespace fragplay {

Soundtrack::Soundtrack(std::shared_ptr<const Demo> demo)
    : demo_(std::move(demo)), music_(demo_->scene, media::kAllDecoders) {}

bool Soundtrack::silent() const { return music_.silent() && !has_sound_pass(demo_->scene); }

void Soundtrack::write_wav(Backend& backend, const Shot& shot, const std::string& path,
                           const Progress& progress) const {
  const auto sample_at = [&](int frame) { return std::llround(shot.timeline.input(frame).time.seconds * kSampleRate); };
  const std::int64_t begin = sample_at(shot.first);
  const std::int64_t end = sample_at(shot.last + 1);
  constexpr std::int64_t kEndOfPass = std::int64_t{kSoundSeconds} * kSampleRate;
  AtomicFile file(path);
  file.write(media::wav_header(end - begin));

  std::int64_t next = begin;
  supervise(backend, shot.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
    std::optional<SoundPass> pass;
    for (const Pass& candidate : demo_->scene.passes) {
      if (candidate.kind != PassKind::sound || pass) continue;
      pass.emplace(demo_, media::kAllDecoders, renderer, shot.timeline.date);
      watchdog.note_pass(candidate.name);
    }
    std::vector<std::int16_t> chunk(2 * kSoundChunkSamples);
    while (next < end) {
      // A piece lies within one chunk, and wholly before, during or after the pass.
      const std::int64_t skipped = next < 0 ? 0 : next % kSoundChunkSamples;
      const std::int64_t boundary = next < 0 ? 0 : next < kEndOfPass ? kEndOfPass : end;
      const std::int64_t count = std::min({kSoundChunkSamples - skipped, boundary - next, end - next});
      const auto piece = std::span(chunk).subspan(2 * skipped, 2 * count);
      std::fill(piece.begin(), piece.end(), 0);
      if (pass && next >= 0 && next < kEndOfPass) pass->compute(static_cast<int>(next / kSoundChunkSamples), chunk);
      music_.add_to(piece, next);
      {
        const Watchdog::Suspension suspension(watchdog);
        file.write(bytes_of(piece));
      }
      next += count;
      watchdog.note_progress();
      if (progress) progress(static_cast<double>(next - begin) / static_cast<double>(end - begin));
      check_not_interrupted();
    }
  });
  file.commit();
}

}  // namespace fragplay
