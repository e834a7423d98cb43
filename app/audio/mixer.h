#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "playback/synthesiser.h"

namespace fragplay::audio {

// A demo's sound, which a thread computes a little ahead of what is asked for.
class Mixer {
 public:
  struct Setup {
    media::Decoders decoders;
    RendererFactory create_renderer;
    Notify notify;  // told why, when something cannot be played and is left out
  };

  Mixer(const std::shared_ptr<const Demo>& demo, Vec4 date, Setup setup);
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  // Makes the thread work on from this sample, and says whether that one is ready.
  bool prepare(std::int64_t position);
  // Fills `samples` with pairs of left and right from `position` on. What is not ready is silent.
  void mix(std::int64_t position, std::span<std::int16_t> samples);

 private:
  struct Chunk {
    std::int64_t index = -1;
    std::vector<std::int16_t> samples;
  };

  void synthesise();
  // The nearest chunk that is wanted and not there, or -1.
  [[nodiscard]] std::int64_t missing_chunk() const;

  Setup setup_;
  std::unique_ptr<Renderer> renderer_;  // null if nothing needs one
  std::optional<Synthesiser> synthesiser_;
  std::int64_t missed_samples_ = 0;  // in a row
  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Chunk, 8> chunks_;  // about three seconds, each chunk at its index modulo the size
  std::int64_t first_wanted_ = 0;
  bool ended_ = true;
  std::thread thread_;
};

}  // namespace fragplay::audio
