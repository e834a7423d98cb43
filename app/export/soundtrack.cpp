#include "export/soundtrack.h"

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "media/audio.h"
#include "playback/synthesiser.h"

namespace fragplay {

void write_soundtrack(const std::shared_ptr<const Demo>& demo, Backend& backend, const Shot& shot,
                      const std::string& path, const Progress& progress) {
  const auto sample_at = [&](int frame) { return std::llround(shot.timeline.input(frame).time.seconds * kSampleRate); };
  const std::int64_t begin = sample_at(shot.first);
  const std::int64_t end = sample_at(shot.last + 1);
  AtomicFile file(path);
  file.write(media::wav_header(end - begin));

  std::int64_t next = begin;
  supervise(backend, shot.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
    Synthesiser synthesiser(demo, media::kAllDecoders, &renderer, shot.timeline.date);
    const auto pass = std::ranges::find(demo->scene.passes, PassKind::sound, &Pass::kind);
    watchdog.note_pass(pass == demo->scene.passes.end() ? "Sound" : pass->name);
    std::vector<std::int16_t> chunk(2 * kSoundChunkSamples);
    while (next < end) {
      const std::int64_t count = std::min<std::int64_t>(kSoundChunkSamples, end - next);
      const auto piece = std::span(chunk).first(2 * count);
      synthesiser.compute(next, piece);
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
