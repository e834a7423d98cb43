#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/error.h"
#include "demo/demo.h"
#include "media/decoders.h"

namespace fragplay::media {

// Sound at kSampleRate, left and right interleaved. It is never empty.
struct AudioClip {
  std::vector<std::int16_t> samples;
  bool is_ring = false;  // of live sound, which takes the place of the old as it goes round

  [[nodiscard]] std::size_t frames() const { return samples.size() / 2; }
  [[nodiscard]] double seconds() const { return static_cast<double>(frames()) / kSampleRate; }

  // These two count frames from the start, round and round. Before it there is silence.
  [[nodiscard]] float mono_at(std::int64_t frame) const {
    if (frame < 0) return 0;
    const std::size_t left = 2 * (static_cast<std::size_t>(frame) % frames());
    return static_cast<float>(samples[left] + samples[left + 1]) / 65536;
  }
  [[nodiscard]] double position_of(std::int64_t frame) const {
    return static_cast<double>(static_cast<std::size_t>(frame) % frames()) / kSampleRate;
  }
};

// What a music or microphone input sounds like; it loops. Null where there is nothing to hear: another kind of media,
// a stand-in or a blank. Throws Error. While anyone holds a clip, asking again for the same file shares it. Any thread
// may call this.
[[nodiscard]] std::shared_ptr<const AudioClip> decode_audio(const Media& media, const Decoders& decoders);

// Whether a standalone player, which has no ffmpeg, can decode this audio file.
[[nodiscard]] bool plays_standalone(ByteView file);

// The start of a 16-bit stereo WAV file of that many pairs. Throws Error if the format cannot hold them.
[[nodiscard]] Bytes wav_header(std::int64_t pairs);
// A file that decodes to exactly this clip, anywhere.
[[nodiscard]] Bytes wav_file(const AudioClip& clip);

}  // namespace fragplay::media
