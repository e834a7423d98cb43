#pragma once

#include <array>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "media/music.h"
#include "playback/renderer.h"

namespace fragplay::window {

// Whether a demo may have something to hear.
[[nodiscard]] bool has_sound(const Scene& scene);

// What a demo sounds like: its music, and its Sound pass, which a thread computes a little ahead of what is asked for.
class Soundtrack {
 public:
  // What cannot be played is left out, and `notify` is told why.
  Soundtrack(const std::shared_ptr<const Demo>& demo, const RendererFactory& create_renderer, Vec4 date,
             const Notify& notify);
  Soundtrack(const Soundtrack&) = delete;
  Soundtrack& operator=(const Soundtrack&) = delete;
  ~Soundtrack();

  // Makes the thread work on from this sample, and says whether that one is ready.
  bool prepare(std::int64_t position);
  // Fills `samples` with pairs of left and right from `position` on. What is not ready is silent.
  void mix(std::int64_t position, std::span<std::int16_t> samples);

 private:
  struct Chunk {
    std::int64_t index = -1;
    std::vector<std::int16_t> samples;
  };

  void synthesise(const std::shared_ptr<const Demo>& demo, Vec4 date);
  // The nearest chunk that is wanted and not there, or -1.
  [[nodiscard]] int missing_chunk() const;

  media::Music music_;
  std::unique_ptr<Renderer> renderer_;
  Notify notify_;
  std::int64_t missed_samples_ = 0;  // in a row
  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Chunk, 8> chunks_;  // about three seconds, each chunk at its index modulo the size
  std::int64_t first_wanted_ = 0;
  bool ended_ = true;
  std::thread thread_;
};

}  // namespace fragplay::window
