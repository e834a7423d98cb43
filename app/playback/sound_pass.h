#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "demo/demo.h"
#include "media/decoders.h"
#include "playback/renderer.h"

namespace fragplay {

inline constexpr int kSoundSeconds = 180;
// Sound is computed on demand, a chunk at a time: 0.37 s, or a sixteenth of one of Shadertoy's blocks.
inline constexpr int kSoundChunkSamples = 32 * kSoundBlockSide;

[[nodiscard]] bool has_sound_pass(const Scene& scene);

// A demo's Sound pass. To run beside the picture on a thread of its own, it needs a renderer of its own.
class SoundPass {
 public:
  // The demo must have a Sound pass. Throws as Playback does.
  SoundPass(std::shared_ptr<const Demo> demo, const media::Decoders& decoders, Renderer& renderer, Vec4 date);
  SoundPass(const SoundPass&) = delete;
  SoundPass& operator=(const SoundPass&) = delete;
  ~SoundPass();

  // Fills `samples` with kSoundChunkSamples pairs of left and right, from sample chunk * kSoundChunkSamples on.
  // Chunks may come in any order, and may lie beyond kSoundSeconds, where the site stops.
  void compute(int chunk, std::span<std::int16_t> samples);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace fragplay
