#include "export/soundtrack.h"

#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "playback/sound_pass.h"

namespace fragplay {
namespace {

constexpr std::uint32_t kPairBytes = 4;

Bytes wav_header(std::int64_t pairs) {
  constexpr std::uint32_t kRestOfHeader = 36;
  if (pairs > (UINT32_MAX - kRestOfHeader) / kPairBytes) {
    throw Error("", "the sound is too long for a WAV file, whose limit is 6 hours and 45 minutes",
                "render it in parts, with --range");
  }
  Bytes header;
  const auto text = [&](std::string_view tag) { header.insert(header.end(), tag.begin(), tag.end()); };
  const auto number = [&](std::int64_t value, int bytes) {
    for (int byte = 0; byte < bytes; ++byte) header.push_back(static_cast<std::uint8_t>(value >> 8 * byte));
  };
  text("RIFF");
  number(kRestOfHeader + pairs * kPairBytes, 4);
  text("WAVEfmt ");
  number(16, 4);  // the bytes that describe the format
  number(1, 2);   // PCM
  number(2, 2);   // channels
  number(kSampleRate, 4);
  number(kSampleRate * kPairBytes, 4);
  number(kPairBytes, 2);
  number(16, 2);  // bits
  text("data");
  number(pairs * kPairBytes, 4);
  return header;
}

}  // namespace

Soundtrack::Soundtrack(std::shared_ptr<const Demo> demo, const Notify& notify) : demo_(std::move(demo)) {
  for (const Media& media : demo_->scene.media) {
    if (media.kind != MediaKind::music) continue;
    auto clip = media::decode_audio(media, notify);
    if (clip && std::find(music_.begin(), music_.end(), clip) == music_.end()) music_.push_back(std::move(clip));
  }
}

bool Soundtrack::silent() const { return music_.empty() && !has_sound_pass(demo_->scene); }

void Soundtrack::add_music(std::int64_t first_sample, std::span<std::int16_t> samples) const {
  for (const auto& clip : music_) {
    std::size_t at = 2 * (first_sample % clip->frames());
    for (std::int16_t& sample : samples) {
      sample = static_cast<std::int16_t>(std::clamp(sample + clip->samples[at], INT16_MIN, INT16_MAX));
      if (++at == clip->samples.size()) at = 0;
    }
  }
}

void Soundtrack::write_wav(Backend& backend, const Shot& shot, const std::string& path,
                           const Progress& progress) const {
  const auto sample_at = [&](int frame) { return std::llround(shot.timeline.input(frame).time.seconds * kSampleRate); };
  const std::int64_t begin = sample_at(shot.first);
  const std::int64_t end = sample_at(shot.last + 1);
  constexpr std::int64_t kEndOfPass = std::int64_t{kSoundSeconds} * kSampleRate;
  AtomicFile file(path);
  file.write(wav_header(end - begin));

  std::int64_t next = begin;
  supervise(backend, shot.timeout, [&](Renderer& renderer, Watchdog& watchdog) {
    std::optional<SoundPass> pass;
    for (const Pass& candidate : demo_->scene.passes) {
      if (candidate.kind != PassKind::sound || pass) continue;
      pass.emplace(demo_, renderer, shot.timeline.date);
      watchdog.note_pass(candidate);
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
      if (next >= 0) add_music(next, piece);
      {
        const Watchdog::Excuse excuse(watchdog);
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
