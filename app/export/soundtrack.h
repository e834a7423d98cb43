#pragma once

#include "export/offscreen.h"
#include "media/audio.h"

namespace fragplay {

// What a demo sounds like: its Sound pass, which ends after 180 seconds, and its music, which loops.
class Soundtrack {
 public:
  Soundtrack(std::shared_ptr<const Demo> demo, const Notify& notify);

  [[nodiscard]] bool silent() const;

  // Writes a 16-bit stereo WAV of the time that the shot's frames cover. Throws Error.
  void write_wav(Backend& backend, const Shot& shot, const std::string& path, const Progress& progress) const;

 private:
  void add_music(std::int64_t first_sample, std::span<std::int16_t> samples) const;

  std::shared_ptr<const Demo> demo_;
  std::vector<std::shared_ptr<const media::AudioClip>> music_;
};

}  // namespace fragplay
