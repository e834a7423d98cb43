#pragma once

#include "playback/running_order.h"
#include "playback/sound_pass.h"

namespace fragplay {

// Whether it, or any scene of a show, has a Sound pass or music.
[[nodiscard]] bool has_sound(const Demo& demo);

// What a demo sounds like: its Sound pass, which ends after 180 seconds, and its music, which loops. A show's music
// starts again with each round. A show that has none sounds as its scenes do, and fades as they do.
class Synthesiser {
 public:
  // `renderer` may be null unless needs_renderer(). Decodes the demo's music, and throws Error.
  Synthesiser(const std::shared_ptr<const Demo>& demo, const media::Decoders& decoders, Renderer* renderer, Vec4 date);
  Synthesiser(const Synthesiser&) = delete;
  Synthesiser& operator=(const Synthesiser&) = delete;
  ~Synthesiser();

  [[nodiscard]] static bool needs_renderer(const Demo& demo);

  // Fills `samples` with pairs of left and right, from pair `position` on. Any order will do. Throws as Playback does.
  void compute(std::int64_t position, std::span<std::int16_t> samples);

 private:
  class Voice;

  void add_scene(const Slot& slot, const Slot& lead, std::int64_t position, std::span<std::int16_t> samples);

  std::shared_ptr<const Show> show_;
  media::Decoders decoders_;
  Renderer* renderer_;
  Vec4 date_;
  RunningOrder order_;
  std::unique_ptr<Voice> own_;
  std::array<std::pair<std::size_t, std::unique_ptr<Voice>>, 2> scenes_;  // with their clips, for even and odd slots
};

}  // namespace fragplay
