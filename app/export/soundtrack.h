#pragma once

#include "export/offscreen.h"
#include "media/music.h"

namespace fragplay {

// What a demo sounds like: its Sound pass, which ends after 180 seconds, and its music, which loops.
class Soundtrack {
 public:
  explicit Soundtrack(std::shared_ptr<const Demo> demo);

  [[nodiscard]] bool silent() const;

  // Writes a 16-bit stereo WAV of the time that the shot's frames cover. Throws Error.
  void write_wav(Backend& backend, const Shot& shot, const std::string& path, const Progress& progress) const;

 private:
  std::shared_ptr<const Demo> demo_;
  media::Music music_;
};

}  // namespace fragplay
