#include "media/audio.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "media/formats.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

// A windowed-sinc filter, tabulated for each position between two samples.
std::vector<std::int16_t> resampled(const Pcm& pcm) {
  constexpr int kPhases = 1024;
  const double cutoff = 0.92 * std::min(1.0, static_cast<double>(kSampleRate) / pcm.rate);
  const int reach = static_cast<int>(12 / cutoff);
  const int taps = 2 * reach;
  std::vector<float> weights(static_cast<std::size_t>(kPhases) * taps);
  for (int i = 0; i < kPhases * taps; ++i) {
    const int phase = i / taps;
    const double angle = std::numbers::pi * (i % taps - reach + 1 - (phase + 0.5) / kPhases);
    const double window = 0.42 + 0.5 * std::cos(angle / reach) + 0.08 * std::cos(2 * angle / reach);
    weights[i] = static_cast<float>(std::sin(cutoff * angle) / angle * window);
  }

  const auto given = static_cast<std::int64_t>(pcm.samples.size() / 2);
  const std::int64_t frames = (given * kSampleRate + pcm.rate - 1) / pcm.rate;
  check_decoded_size(static_cast<std::size_t>(frames) * 2 * sizeof(std::int16_t));
  std::vector<std::int16_t> samples;
  samples.reserve(static_cast<std::size_t>(2 * frames));
  for (std::int64_t frame = 0; frame < frames; ++frame) {
    const std::int64_t first = frame * pcm.rate / kSampleRate - reach + 1;
    const float* weight = &weights[frame * pcm.rate % kSampleRate * kPhases / kSampleRate * taps];
    float left = 0, right = 0;
    for (std::int64_t at = std::max<std::int64_t>(first, 0); at < std::min(first + taps, given); ++at) {
      left += weight[at - first] * static_cast<float>(pcm.samples[2 * at]);
      right += weight[at - first] * static_cast<float>(pcm.samples[2 * at + 1]);
    }
    for (const float sum : {left, right}) {
      samples.push_back(static_cast<std::int16_t>(std::clamp(sum, -32768.0F, 32767.0F)));
    }
  }
  return samples;
}

AudioClip decode_clip(ByteView file, const Decoders& decoders) {
  constexpr int kLowestRate = 1000, kHighestRate = 768000;
  std::optional<Pcm> pcm = decode_wav(file);
  if (!pcm && decoders.decode_compressed_audio) pcm = decoders.decode_compressed_audio(file);
  if (!pcm || pcm->samples.empty() || pcm->rate < kLowestRate || pcm->rate > kHighestRate) {
    throw Error("", "holds no sound that can be played", "check that another program can play it");
  }
  return {pcm->rate == kSampleRate ? std::move(pcm->samples) : resampled(*pcm)};
}

// The texture and the loudspeaker each ask for the same file, and so does every reload.
struct SharedClip {
  Bytes file;
  AudioClip clip;
};

}  // namespace

std::shared_ptr<const AudioClip> decode_audio(const Media& media, const Decoders& decoders) {
  if (!is_audio(media.kind) || media.state != MediaState::file) return nullptr;
  const Bytes& file = media.files.front();

  static std::mutex mutex;
  static std::vector<std::weak_ptr<const SharedClip>> in_use;
  const std::lock_guard lock(mutex);
  std::erase_if(in_use, [](const auto& clip) { return clip.expired(); });
  std::size_t bytes_in_use = 0;
  for (const auto& held : in_use) {
    const auto shared = held.lock();
    if (shared && shared->file == file) return {shared, &shared->clip};
    if (shared) bytes_in_use += bytes_of(shared->clip.samples).size();
  }
  try {
    check_decoded_size(bytes_in_use);
    const auto shared = std::make_shared<const SharedClip>(SharedClip{file, decode_clip(file, decoders)});
    in_use.push_back(shared);
    return {shared, &shared->clip};
  } catch (const Error& error) {
    throw error.in_file(media.paths.front());
  }
}

bool plays_standalone(ByteView file) { return !mp3_frames(file).empty() || is_vorbis(file) || decode_wav(file); }

}  // namespace fragplay::media
